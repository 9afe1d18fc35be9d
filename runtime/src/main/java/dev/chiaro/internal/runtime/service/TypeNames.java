package dev.chiaro.internal.runtime.service;

import dev.chiaro.DataType;
import dev.chiaro.internal.ir.Strings;
import java.util.Arrays;

/** Reads the types that lowered code passes as constant strings. For one thread. */
final class TypeNames {
  private int[] ids = {};
  private DataType[] types = {};

  DataType of(int id) {
    int known = 0;
    while (known < ids.length && ids[known] != id) {
      known++;
    }
    if (known == ids.length) {
      types = Arrays.copyOf(types, known + 1);
      types[known] = DataType.parse(Strings.text(id));
      ids = Arrays.copyOf(ids, known + 1);
      ids[known] = id;
    }
    return types[known];
  }
}
