// Moves a point with swell.oso. Nothing here knows of Chiaro.
#include <OSL/oslexec.h>

#include <iostream>

int main() {
  OSL::ShadingSystem system;
  const OSL::ShaderGroupRef group = system.ShaderGroupBegin();
  system.Parameter(*group, "factor", 2.0F);
  system.Shader(*group, "displacement", "swell", "only");
  system.ShaderGroupEnd(*group);

  OSL::PerThreadInfo *thread = system.create_thread_info();
  OSL::ShadingContext *context = system.get_context(thread);
  OSL::ShaderGlobals point{};
  point.P = OSL::Vec3(1, 2, 3);
  const bool has_run = system.execute(*context, *group, point);
  std::cout << point.P << '\n';
  system.release_context(context);
  system.destroy_thread_info(thread);
  return has_run ? 0 : 1;
}
