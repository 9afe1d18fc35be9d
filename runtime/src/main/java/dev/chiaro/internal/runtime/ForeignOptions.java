package dev.chiaro.internal.runtime;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The options that the reference and its image cache have, and Chiaro has not. The image cache's
 * start with {@code texture:}.
 */
final class ForeignOptions {
  /** These tune internals, so a picture is the same without them. */
  private static final String OF_SHADING =
      """
      allow_shader_replacement archive_filename archive_groupname buffer_printf clearmemory
      compile_report connection_error countlayerexecs debug debug_groupname debug_layername
      dump_forced_llvm_bool_symbols dump_uniform_symbols dump_varying_symbols exec_repeat
      force_derivs gpu_opt_error greedyjit lazy_userdata lib_bitcode llvm_debug llvm_debug_ops
      llvm_debugging_symbols llvm_dumpasm llvm_jit_aggressive llvm_jit_fma llvm_jit_target
      llvm_output_bitcode llvm_profiling_events llvm_prune_ir_strategy llvm_target_host
      max_local_mem_KB max_optix_groupdata_alloc only_groupname opt_assign opt_batched_analysis
      opt_coalesce_temps opt_constant_fold opt_elide_unconnected_outputs opt_elide_useless_ops
      opt_fold_getattribute opt_groupdata opt_layername opt_merge_instances
      opt_merge_instances_with_userdata opt_middleman opt_mix opt_passes opt_peephole
      opt_seed_bblock_aliases opt_simplify_param opt_stale_assign opt_texture_handle opt_useparam
      optimize_nondebug optix_force_inline_thresh optix_merge_layer_funcs optix_no_inline
      optix_no_inline_layer_funcs optix_no_inline_rend_lib optix_no_inline_thresh profile raytypes
      renderer_outputs rs_bitcode searchpath:library vector_width
      """;

  private static final String OF_IMAGES =
      """
      accept_unmipped accept_untiled autoscanline autotile colorspace commontoworld
      deduplicate failure_retries forcefloat max_errors_per_file max_open_files
      max_open_files_strict max_tile_channels plugin_searchpath statistics:level stochastic
      trust_file_extensions worldtocommon
      """;

  /** These would change a picture. Chiaro always acts as with the value here. */
  static final Map<String, String> FIXED =
      Map.of(
          "no_noise", "0",
          "no_pointcloud", "0",
          "texture:latlong_up", "y",
          "texture:max_mip_res", Integer.toString(1 << 30),
          "texture:substitute_image", "",
          "texture:unassociatedalpha", "0");

  static final Set<String> NAMES = names();

  private ForeignOptions() {}

  private static Set<String> names() {
    Set<String> names = new HashSet<>(FIXED.keySet());
    for (String name : OF_SHADING.replace('\n', ' ').split(" ", 0)) {
      names.add(name);
    }
    for (String name : OF_IMAGES.replace('\n', ' ').split(" ", 0)) {
      names.add(ShadingOptions.IMAGE_PREFIX + name);
    }
    return Set.copyOf(names);
  }
}
