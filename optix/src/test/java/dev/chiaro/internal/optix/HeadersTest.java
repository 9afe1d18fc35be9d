package dev.chiaro.internal.optix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.optix.driver.Cuda;
import dev.chiaro.internal.optix.driver.Optix;
import dev.chiaro.internal.optix.driver.OptixStruct;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.KernelProgram;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemoryLayout;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.lwjgl.system.ffm.FFMName;

/**
 * The bindings against {@code nvidia.txt}, which {@code ci/check-optix} records from NVIDIA's
 * headers.
 */
class HeadersTest {
  private static final Map<String, String> RENAMED =
      Map.of(
          "module", "hitgroup.moduleCH",
          "entryFunctionName", "hitgroup.entryFunctionNameCH",
          "module2", "hitgroup.moduleAH",
          "name2", "hitgroup.entryFunctionNameAH",
          "module3", "hitgroup.moduleIS",
          "name3", "hitgroup.entryFunctionNameIS");

  private static List<String> recorded() throws IOException {
    try (InputStream in = HeadersTest.class.getResourceAsStream("/nvidia.txt")) {
      return new String(in.readAllBytes(), StandardCharsets.US_ASCII).lines().toList();
    }
  }

  private static void assertRecorded(String pattern) throws IOException {
    assertTrue(recorded().stream().anyMatch(line -> line.matches("(?i)" + pattern)), pattern);
  }

  @ParameterizedTest
  @EnumSource
  void eachFieldLiesAsInC(OptixStruct struct) throws IOException {
    String name = "Optix" + struct.name().replace("_", "");
    assertRecorded("size " + name + " " + struct.layout().byteSize());
    for (MemoryLayout member : struct.layout().memberLayouts()) {
      String field = member.name().orElse(null);
      if (field != null) {
        assertRecorded(
            "field "
                + name
                + " (\\w+\\.)?"
                + RENAMED.getOrDefault(field, field)
                + " "
                + struct.offset(field));
      }
    }
  }

  @Test
  void eachFunctionHasItsSlotOrItsSymbol() throws IOException {
    assertRecorded("size OptixFunctionTable " + Optix.TABLE_BYTES);
    for (Optix.Slot slot : Optix.Slot.values()) {
      assertRecorded("slot " + slot.function + " " + slot.index);
    }
    for (Method method : Cuda.class.getMethods()) {
      FFMName symbol = method.getAnnotation(FFMName.class);
      assertRecorded(
          "symbol "
              + method.getName()
              + " "
              + (symbol == null ? method.getName() : symbol.value()));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "OPTIX_ABI_VERSION," + Optix.ABI,
    "OPTIX_ERROR_UNSUPPORTED_ABI_VERSION," + Optix.UNSUPPORTED_ABI,
    "OPTIX_PROGRAM_GROUP_KIND_RAYGEN," + Optix.KIND_RAY_GENERATION,
    "OPTIX_PROGRAM_GROUP_KIND_MISS," + Optix.KIND_MISS,
    "OPTIX_PROGRAM_GROUP_KIND_HITGROUP," + Optix.KIND_HIT_GROUP,
    "OPTIX_PROGRAM_GROUP_KIND_CALLABLES," + Optix.KIND_CALLABLES,
    "OPTIX_TRAVERSABLE_GRAPH_FLAG_ALLOW_SINGLE_GAS," + Optix.ALLOW_SINGLE_GAS,
    "OPTIX_DEVICE_CONTEXT_VALIDATION_MODE_ALL," + Optix.VALIDATE_ALL,
    "OPTIX_PRIMITIVE_TYPE_FLAGS_TRIANGLE," + Optix.PRIMITIVE_TRIANGLES,
    "OPTIX_BUILD_INPUT_TYPE_TRIANGLES," + Optix.INPUT_TRIANGLES,
    "OPTIX_VERTEX_FORMAT_FLOAT3," + Optix.VERTEX_FLOAT3,
    "OPTIX_BUILD_OPERATION_BUILD," + Optix.OPERATION_BUILD,
    "OPTIX_BUILD_FLAG_PREFER_FAST_TRACE," + Optix.PREFER_FAST_TRACE,
    "OPTIX_SBT_RECORD_HEADER_SIZE," + Optix.RECORD_BYTES,
    "CUDA_ERROR_OUT_OF_MEMORY," + Cuda.OUT_OF_MEMORY,
    "CUDA_ERROR_NOT_READY," + Cuda.NOT_READY,
    "CU_JIT_ERROR_LOG_BUFFER," + Cuda.JIT_ERROR_LOG_BUFFER,
    "CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES," + Cuda.JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
    "CU_STREAM_NON_BLOCKING," + Cuda.STREAM_NON_BLOCKING,
    "CU_EVENT_DISABLE_TIMING," + Cuda.EVENT_DISABLE_TIMING,
    "CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT," + Cuda.MULTIPROCESSOR_COUNT,
    "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR," + Cuda.COMPUTE_CAPABILITY_MAJOR,
    "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR," + Cuda.COMPUTE_CAPABILITY_MINOR
  })
  void eachConstantHasItsValue(String name, int value) throws IOException {
    assertRecorded("value " + name + " " + value);
  }

  @Test
  void eachIntrinsicIsCalledAsNvidiasCompilerCallsIt() throws IOException {
    Set<String> wanted = new TreeSet<>();
    for (String line : recorded()) {
      if (line.startsWith("call ")) {
        wanted.add(line.substring("call ".length()).replaceAll("=\\S+", ""));
      }
    }
    Set<String> written = new TreeSet<>();
    Pattern.compile("call (?:\\((.*)\\), )?(_optix_\\w+), \\((.*)\\);")
        .matcher(new KernelProgram(RayProgram.of(1), Api.OPTIX).launchable().text())
        .results()
        .forEach(
            call -> {
              String results =
                  Objects.requireNonNullElse(call.group(1), "").replaceAll("[%\\d, ]", "");
              written.add(
                  (call.group(2) + " (" + results + ") " + call.group(3).replaceAll("[%\\d,]", ""))
                      .strip());
            });
    assertEquals(wanted, written);
  }
}
