package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.op.Library;

/** Lowers the ops that need the host, as calls of externals. */
public final class ServiceLowering {
  private ServiceLowering() {}

  public static void lower(Site site, ShadeOp.Host op, Library library) {
    long values = 0;
    for (int arg = 0; arg < site.argCount(); arg++) {
      values += site.type(arg).componentCount();
    }
    if (values > ServiceCallBuilder.MAX_OPERANDS) {
      throw site.error(site.op().name() + "() is given " + ServiceCallBuilder.TOO_MANY);
    }
    switch (op) {
      case PRINTF -> TextOps.printf(site);
      case FPRINTF -> TextOps.fprintf(site);
      case WARNING -> TextOps.complain(site, ServiceOp.WARNING);
      case ERROR -> TextOps.complain(site, ServiceOp.ERROR);
      case FORMAT -> TextOps.format(site);
      case CONCAT ->
          Operands.direct(site, ServiceOp.CONCAT, "s".repeat(Math.max(1, site.argCount())));
      case STRLEN -> Operands.direct(site, ServiceOp.STRLEN, "is");

      case GETCHAR -> Operands.direct(site, ServiceOp.GETCHAR, "isi");
      case STARTSWITH -> Operands.direct(site, ServiceOp.STARTSWITH, "iss");
      case ENDSWITH -> Operands.direct(site, ServiceOp.ENDSWITH, "iss");
      case STOI, STRTOI -> Operands.direct(site, ServiceOp.STOI, "is");
      case STOF, STRTOF -> Operands.direct(site, ServiceOp.STOF, "fs");
      case SUBSTR -> TextOps.substr(site);
      case SPLIT -> TextOps.split(site);
      case REGEX_SEARCH -> TextOps.regex(site, false);
      case REGEX_MATCH -> TextOps.regex(site, true);
      case GETATTRIBUTE -> LookupOps.getattribute(site);
      case SETMESSAGE -> LookupOps.setmessage(site);
      case GETMESSAGE -> LookupOps.getmessage(site);
      case DICT_FIND -> LookupOps.dictFind(site);
      case DICT_NEXT -> Operands.direct(site, ServiceOp.DICT_NEXT, "ii");
      case DICT_VALUE -> LookupOps.dictValue(site);
      case RAYTYPE -> SceneOps.raytype(site);

      case TRANSFORMU -> SceneOps.transformu(site);
      case TRACE -> SceneOps.trace(site);
      case CLOSURE -> SceneOps.closure(site);
      case TEXTURE, TEXTURE3D, ENVIRONMENT -> new ImageLookup(site, library).lower();
      case GETTEXTUREINFO -> ImageOps.info(site);
      case POINTCLOUD_SEARCH -> CloudOps.search(site);
      case POINTCLOUD_GET -> CloudOps.get(site);
      case POINTCLOUD_WRITE -> CloudOps.write(site);
    }
  }
}
