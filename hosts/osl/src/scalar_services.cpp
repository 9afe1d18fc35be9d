#include <utility>

#include "images.h"
#include "services.h"

OSL_NAMESPACE_BEGIN
namespace pvt {
namespace {

/// Calls `service(renderer, sg)` for the point that is being shaded.
template <typename Service>
auto ask(const chiaro_call *call, Service service) {
  ShadingContext &context = context_of(call);
  return context.guarded([&] {
    return service(*context.system.renderer, static_cast<ShaderGlobals *>(context.points->globals));
  });
}

template <bool Inverse>
unsigned matrix(const chiaro_call *call, chiaro_string space, chiaro_matrix *answer) {
  return ask(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
    auto &result = *new (answer) Matrix44;
    const auto get = [&](auto which) {
      return Inverse ? renderer.get_inverse_matrix(sg, result, which, sg->time)
                     : renderer.get_matrix(sg, result, which, sg->time);
    };
    const ustringhash name = hash_of(space);
    if (name != names::object && name != names::shader) {
      return get(name);
    }
    // These two always exist, and are the identity where the renderer has none.
    get(name == names::object ? sg->object2common : sg->shader2common);
    return true;
  });
}

unsigned attribute(const chiaro_call *call, const chiaro_question *question, void *answer) {
  return ask(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
    const TypeDesc type = type_desc(question->type);
    const ustringhash object = hash_of(question->object);
    const ustringhash name = hash_of(question->name);
    return question->index == -1
               ? renderer.get_attribute(sg, question->has_derivatives, object, type, name, answer)
               : renderer.get_array_attribute(sg, question->has_derivatives, object, type, name,
                                              question->index, answer);
  });
}

unsigned user_data(const chiaro_call *call, const chiaro_question *question, void *answer) {
  return context_of(call).read_user_data(*question, 0, answer) ||
         ask(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
           return renderer.get_userdata(question->has_derivatives, hash_of(question->name),
                                        type_desc(question->type), sg, answer);
         });
}

unsigned trace(const chiaro_call *call, const chiaro_trace_options *given, const chiaro_ray *ray) {
  return ask(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
    TraceOpt options = options_of(*given);
    return renderer.trace(options, sg, vector_at(ray->origin), vector_at(ray->origin_dx),
                          vector_at(ray->origin_dy), vector_at(ray->direction), vector_at(ray->direction_dx),
                          vector_at(ray->direction_dy));
  });
}

unsigned trace_message(const chiaro_call *call, const chiaro_question *question, void *answer) {
  return ask(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
    return renderer.getmessage(sg, names::trace, hash_of(question->name), type_desc(question->type), answer,
                               question->has_derivatives);
  });
}

void texture(const chiaro_call *call, const chiaro_texture_options *given, chiaro_lookup *lookup) {
  ask(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
    TextureOpt options;
    set_options(options, *given);
    options.sblur = lookup->blur[0];
    options.tblur = lookup->blur[1];
    options.swidth = lookup->width[0];
    options.twidth = lookup->width[1];
    options.rwidth = lookup->width[2];
    const ustringhash file = hash_of(given->file);
    auto *handle = static_cast<TextureSystem::TextureHandle *>(given->handle);
    auto *thread = sg->context->texture_thread_info();
    Channels channels;
    const auto by = [&](int axis) { return given->has_derivatives ? channels.by[axis] : nullptr; };
    ustringhash message;
    ustringhash *problem = given->takes_problem ? &message : nullptr;
    const float *dx = lookup->point_dx;
    const float *dy = lookup->point_dy;
    if (given->kind == CHIARO_TEXTURE) {
      renderer.texture(file, handle, thread, options, sg, lookup->point[0], lookup->point[1], dx[0], dx[1],
                       dy[0], dy[1], 4, channels.values, by(0), by(1), problem);
    } else if (given->kind == CHIARO_TEXTURE_3D) {
      renderer.texture3d(file, handle, thread, options, sg, vector_at(lookup->point), vector_at(dx),
                         vector_at(dy), vector_at(lookup->point_dz), 4, channels.values, by(0), by(1), by(2),
                         problem);
    } else {
      renderer.environment(file, handle, thread, options, sg, vector_at(lookup->point), vector_at(dx),
                           vector_at(dy), 4, channels.values, nullptr, nullptr, problem);
    }
    for (int channel = 0; channel < 4; channel++) {
      lookup->channels[channel] = channels.values[channel];
      lookup->channels_dx[channel] = channels.along(dx, channel);
      lookup->channels_dy[channel] = channels.along(dy, channel);
    }
    lookup->problem.token = message.hash();
  });
}

unsigned texture_info(const chiaro_call *call, const chiaro_question *question, void *image,
                      const float *point, void *answer) {
  return ask(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
    auto *handle = static_cast<TextureSystem::TextureHandle *>(image);
    auto *thread = sg->context->texture_thread_info();
    const ustringhash file = hash_of(question->object);
    const ustringhash name = hash_of(question->name);
    const TypeDesc type = type_desc(question->type);
    return point ? renderer.get_texture_info(file, handle, point[0], point[1], thread, sg, 0, name, type,
                                             answer, nullptr)
                 : renderer.get_texture_info(file, handle, thread, sg, 0, name, type, answer, nullptr);
  });
}

/// The service's result, or -1 if it came down to a default.
template <typename Service>
int ask_cloud(const chiaro_call *call, Service service) {
  const int result = ask(call, service);
  return std::exchange(context_of(call).leaves_cloud, false) ? -1 : std::max(result, 0);
}

int cloud_search(const chiaro_call *call, const chiaro_cloud_search *search) {
  return ask_cloud(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
    const ustringhash cloud = hash_of(search->cloud);
    const Vec3 center = vector_at(search->center);
    const int count =
        std::min(search->limit, renderer.pointcloud_search(sg, cloud, center, search->radius, search->limit,
                                                           true, search->indices, search->distances, 0));
    const TypeDesc points(TypeDesc::FLOAT, TypeDesc::VEC3, TypeDesc::POINT, count);
    if (count > 0 && search->directions &&
        renderer.pointcloud_get(sg, cloud, search->indices, count, names::position, points,
                                search->directions)) {
      for (int i = 0; i < count; i++) {
        const Vec3 direction = (center - vector_at(search->directions[i])).normalized();
        std::copy_n(direction.getValue(), 3, search->directions[i]);
      }
    }
    sg->context->leaves_cloud &= count <= 0;
    return count;
  });
}

int cloud_get(const chiaro_call *call, const chiaro_question *question, const int *indices, int count,
              void *answers) {
  return ask_cloud(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
    return renderer.pointcloud_get(sg, hash_of(question->object), indices, count, hash_of(question->name),
                                   type_desc({question->type.base, count}), answers);
  });
}

int cloud_write(const chiaro_call *call, chiaro_string cloud, const float *position,
                const chiaro_cloud_attribute *attributes, int count) {
  return ask_cloud(call, [&](RendererServices &renderer, ShaderGlobals *sg) {
    std::vector<ustringhash> called;
    std::vector<TypeDesc> types;
    std::vector<const void *> data;
    for (int i = 0; i < count; i++) {
      called.push_back(hash_of(attributes[i].name));
      types.push_back(type_desc(attributes[i].type));
      data.push_back(attributes[i].data);
    }
    return int(renderer.pointcloud_write(sg, hash_of(cloud), vector_at(position), count, called.data(),
                                         types.data(), data.data()));
  });
}
} // namespace

void add_scalar_services(chiaro_services &services) {
  services.to_common = matrix<false>;
  services.from_common = matrix<true>;
  services.attribute = attribute;
  services.user_data = user_data;
  services.trace = trace;
  services.trace_message = trace_message;
  services.texture = texture;
  services.texture_info = texture_info;
  services.cloud_search = cloud_search;
  services.cloud_get = cloud_get;
  services.cloud_write = cloud_write;
}

} // namespace pvt
OSL_NAMESPACE_END
