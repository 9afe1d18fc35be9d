package dev.chiaro.internal.testsuite.tools;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testing.Tools;
import dev.chiaro.internal.testsuite.Desk;
import dev.chiaro.internal.testsuite.Harness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
  private Desk desk;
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
    desk = new Desk(folder);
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

    browser.point("canvas", 40.5 / 64, 3.5 / 64, false);
    assertEquals("pixel 40,3 = 0.25, 0.125, 0", text("$('#pixel').textContent"));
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
    assertEquals("true", text("$('#ball').ariaPressed"));
    set("[data-name=tint] [type=color]", "#0000ff");
    browser.await("$('canvas').width == 64 && " + centre.formatted("b > r + 40"));
    Files.writeString(
        folder.resolve("matte.osl"),
        "surface matte(color c = 0) { Ci = color(0, c[2], 0) * diffuse(N); }");
    browser.await("$('canvas').width == 64 && " + centre.formatted("g > b + 40"));
    browser.screenshot(Path.of("target/screenshots/ball.png"));

    browser.point("#flat", 0.5, 0.5, true);
    assertEquals("a.Cout", text("$('#output').value"));
    expectPixel("0, 0, 0.8");
  }

  @Test
  void aTunedShaderIsSavedCopiedAndDownloadedAsOnePicture() throws Exception {
    // The file is not called after its shader, and a .oso of other code shadows it.
    desk.write("my é.osl", SHADER.replace("GAIN *", "noise(9 * P) * (file == \"it's\") *"));
    desk.ok("oslc -q @demo.osl -o @other.oso");
    Files.move(desk.path("other.oso"), desk.path("my é.oso"));
    open("my é.osl", "--param", "times=3");
    browser.await("$('#status').textContent.startsWith('Drawn')");
    set("[data-name=level] [type=number]", "0.3");
    set("[data-name=tint] [type=color]", "#40c0a0");
    enter("[data-name=file] input", "it's");
    browser.await("$('canvas').getContext('2d').getImageData(3, 3, 1, 1).data[1] > 0");

    byte[] downloaded = download("exr", "my é.exr");
    assertArrayEquals(downloaded, draw(click("save"), "look.exr"));
    assertTrue(desk.read("my é-look.oslgroup").contains("param int times 3"));
    String flags = click("flags");
    assertArrayEquals(
        downloaded,
        draw(
            "chiaro shade '" + desk.path("my é.osl") + "' --size 64x64 " + flags + " -o x",
            "f.exr"));

    set("[data-name=level] [type=number]", "0.4");
    assertTrue(click("save").contains("my é-look-2.oslgroup"), "the first look is not replaced");
  }

  @Test
  void aGroupsValuesFollowItsLayersThroughRestartsAndRenderAsShown() throws Exception {
    desk.write("parts/dull.osl", "surface matte(color c = 0) { Ci = K * c * diffuse(N); }");
    String group = "shader demo a; shader demo b; shader parts/dull m; connect b.Cout m.c;";
    desk.write("both.oslgroup", group);
    String address = open("both.oslgroup", "-DK=1");
    String level = "[data-key=\"b.level\"] [type=number]";
    browser.await("$('" + level + "')");
    set(level, "0.75");
    browser.open(address);
    browser.await("$('" + level + "')?.value == '0.75'");

    preview.destroy();
    preview.waitFor();
    desk.write("both.oslgroup", "shader demo first;" + group);
    assertEquals(address, open("both.oslgroup", "-DK=0.5"));
    browser.await("$('[data-key=\"first.level\"]')");
    assertEquals(
        "0.25 0.25 0.75",
        text(
            "[...document.querySelectorAll('[data-name=level] [type=number]')].map((it) =>"
                + " it.value).join(' ')"));

    assertArrayEquals(download("png", "both.png"), draw(click("save"), "look.png"));
    assertEquals("-D K=0.5 --param b.level=0.75", click("flags"));
  }

  @Test
  void arraysMatricesAndComputedColoursAreEditedAndBoxesShowWhatIsInUse() throws Exception {
    desk.write(
        "all.osl",
        """
        shader all(
            float sunk = -3,
            int count = 2 [[ int min = 1, int max = 8 ]],
            color derived = color(count * 0.25, v, 0),
            float knots[] = { 1, 2 },
            color pair[2] = { 0, 0 },
            string words[2] = { "a", "b" },
            matrix place = 1,
            float many[20] = { 0 },
            output color Cout = 0)
        {
            Cout = color(knots[arraylength(knots) - 1] * count, pair[1][2] + place[3][0] + many[19],
                         derived[0] + strlen(words[1]));
        }
        """);
    open("all.osl");
    expectPixel("4, 0, 1.5");
    assertEquals("-6 6", text("(({ min, max }) => min + ' ' + max)($('[data-name=sunk] input'))"));
    assertEquals("#bcbc00", text("$('[data-name=derived] [type=color]').value"));

    enter("[data-name=count] [type=number]", "20");
    assertEquals("8", text("$('[data-name=count] [type=number]').value"));
    enter("[data-name=count] [type=number]", "2.7");
    assertEquals("3", text("$('[data-name=count] [type=number]').value"));
    expectPixel("6, 0, 1.75");
    assertEquals("#e1bc00", text("$('[data-name=derived] [type=color]').value"));

    browser.point("[data-name=knots] .more", 0.5, 0.5, true);
    set("[data-name=knots] .row:nth-child(3) [type=number]", "5");
    set("[data-name=pair] .row:nth-child(2) :nth-child(4)", "1");
    set("[data-name=place] .row:nth-child(4) input", "10");
    set("[data-name=many] textarea", "0, ".repeat(19) + "100");
    enter("[data-name=words] .row:nth-child(2) input", "four");
    expectPixel("15, 111, 4.75");
    browser.screenshot(Path.of("target/screenshots/types.png"));
    assertArrayEquals(download("exr", "all.exr"), draw(click("save"), "look.exr"));
  }

  @Test
  void anImageIsChosenAndRepaintedAndItsErrorStays() throws Exception {
    desk.write("grey.osl", "shader grey(float f = 0, output float g = f) {}");
    desk.write(
        "map.osl",
        "shader map(string file = \"none.exr\", float k = 1, output float f = 0) { f = k *"
            + " texture(file, u, v, \"interp\", \"closest\"); }");
    desk.ok("chiaro shade @grey.osl --size 4x4 --param f=0.5 -o @paint.exr");
    open("map.osl");
    for (String k : List.of("3", "2")) {
      browser.await("$('#status').textContent == 'Drawn with errors'");
      browser.evaluate(
          "(document.addEventListener('drawn', () => window.isDrawn = true), isDrawn = false)");
      set("[data-name=k] [type=number]", k);
      browser.await("isDrawn");
      assertTrue(text("$('#errors').textContent").contains("none.exr"));
    }
    browser.await("($('.pick').dispatchEvent(new Event('focus')), $('.pick [value$=exr]'))");
    browser.evaluate(
        "Object.assign($('.pick'), { value: 'paint.exr' }).dispatchEvent(new Event('change'))");
    expectPixel("1");
    assertEquals("true", text("$('#errors').hidden"));
    desk.ok("chiaro shade @grey.osl --size 4x4 --param f=0.25 -o @paint.exr");
    expectPixel("0.5");

    enter("[data-name=file] input", "later.exr");
    browser.await("$('#errors').textContent.includes('later.exr')");
    desk.ok("chiaro shade @grey.osl --size 4x4 --param f=2 -o @later.exr");
    expectPixel("4");
  }

  @Test
  void aNarrowPageShowsItsErrorAndKeysReadPixelsAndTwoPagesComeToRest() throws Exception {
    String many = IntStream.range(0, 40).mapToObj(i -> "float p" + i + " = 1, ").collect(joining());
    String source = "shader many(" + many + "output color c = 0) { c = color(u, v, p0); }";
    desk.write("many.osl", source);
    open("many.osl");
    browser.await("$('#status').textContent.startsWith('Drawn')");
    browser.press("canvas", Browser.RIGHT + Browser.RIGHT + Browser.UP);
    assertEquals("pixel 34,31 = 0.539063, 0.492188, 1", text("$('#pixel').textContent"));

    // Each page draws the ball in its four steps, and then no more.
    browser.evaluate(
        """
        (window.other = open(location.href, 'other', 'width=600,height=600'), 0)
        """);
    browser.await("other.document.querySelector('#status')?.textContent.startsWith('Drawn')");
    browser.evaluate(
        """
        (window.steps = [window, other].map((page, i) => {
          const frames = [];
          page.document.addEventListener('drawn', (event) => frames.push(event.detail.isFinal));
          const level = page.document.querySelector('[type=number]');
          Object.assign(level, { value: i }).dispatchEvent(new Event('input'));
          page.document.querySelector('#ball').click();
          return frames;
        }), 0)
        """);
    browser.await("steps.every((frames) => frames.at(-1))");
    assertEquals("4,4", text("steps.map((frames) => frames.length).join()"));
    browser.evaluate("other.close()");

    browser.resize(360, 640);
    try {
      desk.write("many.osl", source + " }");
      browser.await("$('#status').textContent.startsWith('Does not compile')");
      browser.evaluate("$('[data-name=p39]').scrollIntoView()");
      browser.screenshot(Path.of("target/screenshots/narrow.png"));
      for (String part : List.of("#errors", "canvas", "#save", "[data-name=p39] [type=range]")) {
        browser.evaluate("box = $('" + part + "').getBoundingClientRect().toJSON()");
        String isInSight = "box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth";
        assertEquals("true", text(isInSight + " && box.width > 70"), part);
      }
    } finally {
      browser.resize(1200, 660);
    }
  }

  private String open(String file, String... flags) throws Exception {
    List<String> words = new ArrayList<>(List.of("preview", desk.path(file) + "", "--size=64x64"));
    words.addAll(List.of(flags));
    preview = Commands.start(words.toArray(String[]::new));
    String address = Browser.announced(preview, "(http://\\S+)");
    browser.open(address);
    return address;
  }

  /** Presses a button, and returns the line that the page then offers. */
  private static String click(String button) throws Exception {
    browser.evaluate("$('#notice').replaceChildren()");
    browser.point("#" + button, 0.5, 0.5, true);
    browser.await("$('#notice').textContent");
    return text("$('#notice code')?.textContent ?? $('#notice').textContent");
  }

  private byte[] download(String button, String name) throws Exception {
    Path file = Files.createDirectory(folder.resolve(".downloads")).resolve(name);
    browser.downloadTo(file.getParent());
    browser.point("#" + button, 0.5, 0.5, true);
    browser.await("$('#notice').textContent.startsWith('Downloaded')");
    while (!Files.exists(file) || Files.size(file) == 0) {
      Thread.sleep(20);
    }
    return Files.readAllBytes(file);
  }

  /** Runs a line as a shell would part it, with another picture in place of its last word. */
  private byte[] draw(String line, String picture) throws IOException {
    Path script = Files.writeString(desk.path("line.sh"), "printf '%s\\n' " + line);
    String[] words = Tools.run(Tools.packaged("bash"), script).split("\n", 0);
    words[words.length - 1] = desk.path(picture).toString();
    assertEquals(
        new Harness.Result(0, ""),
        Harness.command(words[0], Arrays.copyOfRange(words, 1, words.length)));
    return Files.readAllBytes(desk.path(picture));
  }

  /** Types over what a box holds. */
  private static void enter(String selector, String typed) throws Exception {
    browser.evaluate("$('" + selector + "').select()");
    browser.press(selector, typed + Browser.ENTER);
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
    // An error that comes or goes moves the picture, so the pointer follows it.
    String point =
        """
        (({ x, y, width }) => $('canvas').dispatchEvent(new PointerEvent('pointermove',
          { clientX: x + width * 10.5 / 64, clientY: y + width * 20.5 / 64 })))($('canvas').getBoundingClientRect())
        """;
    browser.await(point + " && $('#pixel').textContent == 'pixel 10,20 = " + values + "'");
  }

  private static String text(String expression) throws Exception {
    return browser.evaluate(expression).getAsString();
  }
}
