package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** The structs of OptiX 9.0 in use. Fields have their names in C, and lie where C puts them. */
public enum OptixStruct {
  DEVICE_CONTEXT_OPTIONS("*logCallbackFunction *logCallbackData logCallbackLevel validationMode"),
  MODULE_COMPILE_OPTIONS(
      "maxRegisterCount optLevel debugLevel *boundValues numBoundValues numPayloadTypes"
          + " *payloadTypes"),
  PIPELINE_COMPILE_OPTIONS(
      "usesMotionBlur traversableGraphFlags numPayloadValues numAttributeValues exceptionFlags"
          + " *pipelineLaunchParamsVariableName usesPrimitiveTypeFlags allowOpacityMicromaps"
          + " allowClusteredGeometry"),
  PIPELINE_LINK_OPTIONS("maxTraceDepth"),
  /** Its union is as large as a hit group. Every other kind starts with a module and a name. */
  PROGRAM_GROUP_DESC("kind flags *module *entryFunctionName *module2 *name2 *module3 *name3"),
  PROGRAM_GROUP_OPTIONS("*payloadType"),
  STACK_SIZES("cssRG cssMS cssCH cssAH cssIS cssCC dssDC"),
  /** The number of motion keys and their flags share a word. */
  ACCEL_BUILD_OPTIONS("buildFlags operation motionOptions timeBegin timeEnd"),
  ACCEL_BUFFER_SIZES("*outputSizeInBytes *tempSizeInBytes *tempUpdateSizeInBytes"),
  /** The start of an input of triangles. The rest of its union stays zero. */
  BUILD_INPUT(
      "type *vertexBuffers numVertices vertexFormat vertexStrideInBytes *indexBuffer numIndexTriplets indexFormat"
          + " indexStrideInBytes *preTransform *flags numSbtRecords",
      1032),
  SHADER_BINDING_TABLE(
      "*raygenRecord *exceptionRecord *missRecordBase missRecordStrideInBytes missRecordCount"
          + " *hitgroupRecordBase hitgroupRecordStrideInBytes hitgroupRecordCount"
          + " *callablesRecordBase callablesRecordStrideInBytes callablesRecordCount");

  /** A struct in memory, which starts as zeros. */
  record Value(OptixStruct struct, MemorySegment memory) {
    long get(String field) {
      return struct.fields.contains("*" + field)
          ? memory.get(JAVA_LONG, struct.offset(field))
          : memory.get(JAVA_INT, struct.offset(field));
    }

    Value with(String field, long value) {
      if (struct.fields.contains("*" + field)) {
        memory.set(JAVA_LONG, struct.offset(field), value);
      } else {
        memory.set(JAVA_INT, struct.offset(field), Math.toIntExact(value));
      }
      return this;
    }
  }

  /** A size or an address, on the host or the device, has a star; any other field has 32 bits. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of makes it.
  private final List<String> fields;

  /** Its size, if the fields are only the first. Else 0. */
  private final int wholeBytes;

  OptixStruct(String fields) {
    this(fields, 0);
  }

  OptixStruct(String fields, int wholeBytes) {
    this.wholeBytes = wholeBytes;
    this.fields = List.of(fields.split(" ", -1));
  }

  public StructLayout layout() {
    List<MemoryLayout> members = new ArrayList<>();
    long bytes = 0;
    for (String field : fields) {
      ValueLayout member =
          field.startsWith("*") ? JAVA_LONG.withName(field.substring(1)) : JAVA_INT.withName(field);
      bytes += pad(members, bytes, member.byteAlignment()) + member.byteSize();
      members.add(member);
    }
    pad(
        members,
        bytes,
        wholeBytes > 0
            ? wholeBytes
            : members.stream().mapToLong(MemoryLayout::byteAlignment).max().orElseThrow());
    return MemoryLayout.structLayout(members.toArray(MemoryLayout[]::new));
  }

  private static long pad(List<MemoryLayout> members, long bytes, long alignment) {
    long padding = Math.floorMod(-bytes, alignment);
    if (padding > 0) {
      members.add(MemoryLayout.paddingLayout(padding));
    }
    return padding;
  }

  public long offset(String field) {
    return layout().byteOffset(MemoryLayout.PathElement.groupElement(field));
  }

  Value in(Arena arena) {
    return new Value(this, arena.allocate(layout()));
  }
}
