package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.OpSite;
import dev.chiaro.internal.lowering.op.Services;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.lowering.strings.PureServices;
import java.util.List;

/** The table of the ops that need the host. */
public final class ServiceLowering implements Services {
  private final Linker folding = new PureServices(new BuiltStrings());

  @Override
  public boolean lower(OpSite site, Library library) {
    long values = 0;
    for (int arg = 0; arg < site.argCount(); arg++) {
      values += site.type(arg).componentCount();
    }
    if (values > ServiceCallBuilder.MAX_OPERANDS) {
      throw site.error(site.op().name() + "() is given " + ServiceCallBuilder.TOO_MANY);
    }
    switch (site.op().name()) {
      case "printf" -> TextOps.printf(site);
      case "fprintf" -> TextOps.fprintf(site);
      case "warning" -> TextOps.complain(site, ServiceOp.WARNING);
      case "error" -> TextOps.complain(site, ServiceOp.ERROR);
      case "format" -> TextOps.format(site);
      case "concat" ->
          Operands.direct(site, ServiceOp.CONCAT, "s".repeat(Math.max(1, site.argCount())));
      case "strlen" -> Operands.direct(site, ServiceOp.STRLEN, "is");
      case "hash" -> Operands.direct(site, ServiceOp.HASH, "is");
      case "getchar" -> Operands.direct(site, ServiceOp.GETCHAR, "isi");
      case "startswith" -> Operands.direct(site, ServiceOp.STARTSWITH, "iss");
      case "endswith" -> Operands.direct(site, ServiceOp.ENDSWITH, "iss");
      case "stoi", "strtoi" -> Operands.direct(site, ServiceOp.STOI, "is");
      case "stof", "strtof" -> Operands.direct(site, ServiceOp.STOF, "fs");
      case "substr" -> TextOps.substr(site);
      case "split" -> TextOps.split(site);
      case "regex_search" -> TextOps.regex(site, false);
      case "regex_match" -> TextOps.regex(site, true);
      case "getattribute" -> LookupOps.getattribute(site);
      case "setmessage" -> LookupOps.setmessage(site);
      case "getmessage" -> LookupOps.getmessage(site);
      case "dict_find" -> LookupOps.dictFind(site);
      case "dict_next" -> Operands.direct(site, ServiceOp.DICT_NEXT, "ii");
      case "dict_value" -> LookupOps.dictValue(site);
      case "raytype" -> SceneOps.raytype(site);
      case "backfacing" -> SceneOps.global(site, GlobalRoots.BACKFACING, "i");
      case "surfacearea" -> SceneOps.global(site, GlobalRoots.SURFACE_AREA, "f");
      case "transformu" -> SceneOps.transformu(site);
      case "trace" -> SceneOps.trace(site);
      case "closure" -> SceneOps.closure(site);
      case "texture", "texture3d", "environment" -> ImageLookup.lower(site, library);
      case "gettextureinfo" -> ImageOps.info(site);
      case "pointcloud_search" -> CloudOps.search(site);
      case "pointcloud_get" -> CloudOps.get(site);
      case "pointcloud_write" -> CloudOps.write(site);
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public Linker pureExternals() {
    return folding;
  }

  @Override
  public void reportError(OpSite site, String format, List<Value> arguments) {
    TextOps.report(site.builder(), format, arguments);
  }

  @Override
  public void print(LlvmUtil builder, ByteString text) {
    new ServiceCallBuilder(ServiceOp.PRINT)
        .with(Constant.of(text))
        .withText(Constant.of(""), List.of())
        .invoke(builder);
  }

  @Override
  public Lookup userData(LlvmUtil builder, String name, OslType type) {
    return LookupOps.userData(builder, name, type);
  }

  @Override
  public Lookup spaceMatrix(OpSite site, Value from, Value to) {
    return new SpaceOps(site).between(from, to);
  }

  @Override
  public Value addClosures(LlvmUtil builder, Value a, Value b) {
    return SceneOps.addClosures(builder, a, b);
  }

  @Override
  public Value scaleClosure(LlvmUtil builder, Value closure, List<Value> weight) {
    return SceneOps.scaleClosure(builder, closure, weight);
  }
}
