package dev.chiaro.internal.capi.boundary;

import java.util.ArrayList;
import java.util.List;

/** The members of a C struct, where the compiler puts them. */
public record StructMembers(List<Member> list, int size, int alignment) {
  public record Member(String name, Codec codec, int offset) {}

  static StructMembers of(List<String> names, List<Codec> codecs) {
    List<Member> list = new ArrayList<>();
    int end = 0;
    int alignment = 1;
    for (int i = 0; i < names.size(); i++) {
      Codec codec = codecs.get(i);
      int offset = (end + codec.alignment() - 1) & -codec.alignment();
      list.add(new Member(names.get(i), codec, offset));
      end = offset + codec.size();
      alignment = Math.max(alignment, codec.alignment());
    }
    return new StructMembers(list, (end + alignment - 1) & -alignment, alignment);
  }

  Object[] read(long address) {
    Object[] values = new Object[list.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = list.get(i).codec.read(address + list.get(i).offset);
    }
    return values;
  }
}
