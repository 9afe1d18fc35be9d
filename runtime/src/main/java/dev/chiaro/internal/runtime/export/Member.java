package dev.chiaro.internal.runtime.export;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import java.util.List;

/**
 * A member of one of the header's structs.
 *
 * @param name what the user calls it, before it is made an identifier
 * @param roots those that it holds, end to end
 * @param defaults the first cells of an interactive parameter
 */
record Member(ByteString name, List<Root> roots, Values defaults) {
  Space space() {
    return roots.getFirst().space();
  }

  int cells() {
    return roots.stream().mapToInt(root -> root.layout().cells()).sum();
  }

  Type cell() {
    return roots.getFirst().layout().cell(0);
  }
}
