package dev.chiaro.internal.testsuite.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Uses the page in Chromium. It leaves screenshots in {@code target/screenshots}. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PreviewPageTest {
  private static final String SHADER =
      """
      #include "shade.h"
      shader demo(
          float level = 0.25 [[ float min = 0, float max = 1, string label = "<b>Level</b>",
                                string help = "<img src=x onerror='document.title=1'> é" ]],
          color tint = color(1, 0.5, 0),
          string mode = "plain" [[ string widget = "popup", string options = "plain|<i>half</i>", string page = "<hr>" ]],
          int times = 1 [[ string widget = "mapper", string options = "once:1|thrice:3" ]],
          int off = 0 [[ string widget = "checkBox" ]],
          float secret = 0 [[ string widget = "null" ]],
          float across = u,
          string file = "a.png",
          output float other = 0,
          output color Cout = 0)
      {
          Cout = off ? color(0) : GAIN * level * times * tint * (mode == "plain" ? 1 : 0.5);
          other = across < 0.5 ? 7 : 1e30 * (1e30 * across);
          if (off) warning("<script>off</script>");
      }
      """;

  private static Browser browser;
  @TempDir Path folder;
  private Process preview;

  @BeforeAll
  static void startBrowser() throws Exception {
    browser = new Browser(Tools.packaged("chromium"), Tools.packaged("chromedriver"));
  }

  @AfterAll
  static void closeBrowser() throws IOException {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(folder.resolve("shade.h"), "#define GAIN 1\n");
    Files.writeString(folder.resolve("demo.osl"), SHADER);
  }

  @AfterEach
  void stopPreview() {
    preview.destroy();
  }

  @Test
  void eachKindOfControlChangesThePictureAndMarkupStaysText() throws Exception {
    open("demo.osl");
    expectPixel("0.25, 0.125, 0");
    assertEquals(
        "[137,99,0,255]",
        text("JSON.stringify([...$('canvas').getContext('2d').getImageData(3, 3, 1, 1).data])"));
    assertEquals(
        "level tint times off across file mode",
        text("[...document.querySelectorAll('.control')].map((it) => it.dataset.name).join(' ')"));

    browser.point("[data-name=level] [type=range]", 0.995, 0.5, true);
    expectPixel("1, 0.5, 0");
    set("[data-name=tint] [type=color]", "#00ffff");
    expectPixel("0, 1, 1");
    set("[data-name=mode] select", "1");
    expectPixel("0, 0.5, 0.5");
    set("[data-name=times] select", "1");
    expectPixel("0, 1.5, 1.5");
    browser.point("[data-name=tint] .reset", 0.5, 0.5, true);
    expectPixel("1.5, 0.75, 0");
    browser.point("[data-name=off] input", 0.5, 0.5, true);
    expectPixel("0, 0, 0");

    assertTrue(text("$('#messages').textContent").contains("<script>off</script>"));
    assertEquals("<b>Level</b>", text("$('[data-name=level] label').textContent"));
    assertEquals("<img src=x onerror='document.title=1'> é", text("$('.help').textContent"));
    assertEquals("0", text("document.querySelectorAll('body :is(b, i, img, hr, script)').length"));

    set("#output", "other");
    expectPixel("7");
    assertTrue(
        text("$('#status').textContent").endsWith("; 2048 magenta pixels are NaN or infinite"));
    browser.screenshot(Path.of("target/screenshots/controls.png"));
  }

  @Test
  void savesRedrawAndAnErrorKeepsThePictureAndTheValues() throws Exception {
    open("demo.osl");
    expectPixel("0.25, 0.125, 0");
    set("[data-name=level] [type=number]", "0.5");
    Files.writeString(folder.resolve("shade.h"), "#define GAIN 4\n");
    expectPixel("2, 1, 0");

    Files.writeString(folder.resolve("shade.h"), "#include \"<b>later.h\"\n");
    browser.await(
        "$('#errors').textContent.includes('cannot find the include file \"<b>later.h\"')");
    expectPixel("2, 1, 0");
    browser.screenshot(Path.of("target/screenshots/error.png"));
    Files.writeString(folder.resolve("<b>later.h"), "#define GAIN 2\n");
    expectPixel("1, 0.5, 0");
    browser.await("$('#errors').hidden");

    Files.writeString(
        folder.resolve("demo.osl"), "shader demo(output float f = 0) { while (u > 0) f += 1; }");
    browser.await("$('#status').textContent == 'Drawing…'");
    Path saved = Files.writeString(folder.resolve("new"), "shader demo(output float f = 3) {}");
    Files.move(
        saved, folder.resolve("demo.osl"), java.nio.file.StandardCopyOption.REPLACE_EXISTING);
    expectPixel("3");
  }

  @Test
  void aGroupIsLitOnTheBallAndFollowsItsSlidersAndShaders() throws Exception {
    Files.writeString(
        folder.resolve("matte.osl"), "surface matte(color c = 0) { Ci = c * diffuse(N); }");
    Files.writeString(
        folder.resolve("both.oslgroup"),
        "param float level 0.8; shader demo a; shader matte b; connect a.Cout b.c;");
    open("both.oslgroup");
    String centre =
        "(([r, g, b]) => %s)($('canvas').getContext('2d').getImageData(32, 32, 1, 1).data)";
    browser.await(
        "$('canvas').width == 64 && " + centre.formatted("r > 60 && r > g && g > b + 20"));
    assertEquals("true", text("$('#flat').disabled"));
    set("[data-name=tint] [type=color]", "#0000ff");
    browser.await("$('canvas').width == 64 && " + centre.formatted("b > r + 40"));
    Files.writeString(
        folder.resolve("matte.osl"),
        "surface matte(color c = 0) { Ci = color(0, c[2], 0) * diffuse(N); }");
    browser.await("$('canvas').width == 64 && " + centre.formatted("g > b + 40"));
    browser.screenshot(Path.of("target/screenshots/ball.png"));
  }

  private void open(String file) throws Exception {
    preview = Commands.start("preview", folder.resolve(file).toString(), "--size", "64x64");
    browser.open(Browser.announced(preview, "(http://\\S+)"));
  }

  private static void set(String selector, String value) throws Exception {
    browser.evaluate(
        "Object.assign($('"
            + selector
            + "'), { value: '"
            + value
            + "' }).dispatchEvent(new Event('input'))");
  }

  private static void expectPixel(String values) throws Exception {
    browser.point("canvas", 0.4, 0.4, false);
    browser.point("canvas", 10.5 / 64, 20.5 / 64, false);
    browser.await("$('#pixel').textContent == 'pixel 10,20 = " + values + "'");
  }

  private static String text(String expression) throws Exception {
    return browser.evaluate(expression).getAsString();
  }
}
