import dev.chiaro.*;

/** Shades four points with a two-layer group, and prints their colors and closures. */
public class Embed {
  static final String STRIPES =
      """
      shader stripes(float count = 2 [[ string help = "Stripes along u" ]], output color c = 0) {
        c = mod(u * count, 1) < 0.5 ? color(1, 0, 0) : color(0, 0, 1);
      }
      """;
  static final String MATTE =
      """
      surface matte(color tint = 1, float dirt = 0, float gain = 1, output color albedo = 0) {
        albedo = gain * (1 - dirt) * tint;
        Ci = albedo * diffuse(N);
      }
      """;

  public static void main(String[] args) {
    // Once for the renderer.
    ShadingSystem system =
        ShadingSystem.builder().closure(ClosureType.of(1, "diffuse", DataType.NORMAL)).build();
    OslCompiler compiler = new OslCompiler();
    Shader stripes = compiler.compile("stripes.osl", STRIPES);
    System.out.println(stripes.parameters());

    // Once for each material.
    ShaderGroup group =
        system
            .newGroup("awning")
            .layer("pattern", stripes)
            .layer("surface", compiler.compile("matte.osl", MATTE))
            .connect("pattern", "c", "surface", "tint")
            .set("surface", "dirt", Value.of(0f), ShaderGroup.Hint.INTERPOLATED)
            .set("surface", "gain", Value.of(1f), ShaderGroup.Hint.INTERACTIVE)
            .output("surface", "albedo")
            .build();
    System.out.println("needs " + group.needs().globals());

    // Once for each thread: its arrays, its services and a context.
    float[] u = {0.1f, 0.3f, 0.6f, 0.8f};
    float[] dirt = {0, 0, 0.5f, 0.5f};
    float[] albedo = new float[3 * u.length];
    int[] ci = new int[u.length];
    RendererServices services =
        new RendererServices() {
          @Override
          public void userData(int point, String name, Datum result) {
            if (name.equals("dirt") && result.type().equals(DataType.FLOAT)) {
              result.setFloat(0, dirt[point]);
            }
          }
        };
    ShadingContext context =
        group
            .newContext(services)
            .input(Global.U, PointArray.of(u))
            .input(Global.N, PointArray.interleaved(new float[] {0, 0, 1}, 0, 0))
            .output("surface", "albedo", PointArray.interleaved(albedo, 0, 3))
            .output(Global.CI, PointArray.of(ci));
    Closures closures = context.closures();
    Closures.Visitor print =
        (lobe, red, green, blue) ->
            System.out.println(
                closures.type(lobe)
                    + " "
                    + red
                    + " "
                    + green
                    + " "
                    + blue
                    + ", N.z "
                    + closures.getFloat(lobe, 0, 2));

    // As often as you like.
    context.shade(0, u.length);
    for (int closure : ci) {
      closures.walk(closure, print);
    }
    group.setInteractive("surface", "gain", Value.of(0.25f));
    context.shade(0, 1);
    System.out.println("red is now " + albedo[0]);
  }
}
