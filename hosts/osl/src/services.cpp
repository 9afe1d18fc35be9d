#include "services.h"

OSL_NAMESPACE_BEGIN
namespace pvt {
namespace {

chiaro_string intern(void *, const char *text) {
  chiaro_string string;
  string.token = *text ? ustring(text).hash() : 0;
  return string;
}

const char *text_of(void *, chiaro_string string) { return ustring::from_hash(string.token).c_str(); }

void *texture_handle(void *host, chiaro_string file) {
  auto &context = *static_cast<ShadingContext *>(host);
  return context.guarded([&] {
    return context.system.renderer->get_texture_handle(ustring_from(hash_of(file)), &context, nullptr);
  });
}

template <PrepareClosureFunc Closure::*Hook>
void closure_hook(const chiaro_call *call, int id, void *data) {
  ShadingContext &context = context_of(call);
  context.guarded([&] {
    if (const PrepareClosureFunc hook = context.program->generation->closures.at(id).*Hook) {
      hook(context.system.renderer, id, data);
    }
  });
}

void report(const chiaro_call *call, chiaro_report_kind kind, const char *text) {
  static constexpr ErrorHandler::ErrCode codes[] = {ErrorHandler::EH_MESSAGE, ErrorHandler::EH_WARNING,
                                                    ErrorHandler::EH_ERROR};
  ShadingContext &context = context_of(call);
  context.guarded([&] { context.system.tell(codes[kind], text); });
}
} // namespace

chiaro_services services_for(int width, ShadingContext &compiling) {
  chiaro_services services{};
  services.host = &compiling;
  services.intern = intern;
  services.text = text_of;
  services.texture_handle = texture_handle;
  services.prepare_closure = closure_hook<&Closure::prepare>;
  services.finish_closure = closure_hook<&Closure::setup>;
  services.report = report;
  if (width == 1) {
    add_scalar_services(services);
  } else if (width == 4) {
    add_batched_services<4>(services);
  } else if (width == 8) {
    add_batched_services<8>(services);
  } else {
    add_batched_services<16>(services);
  }
  return services;
}

} // namespace pvt
OSL_NAMESPACE_END
