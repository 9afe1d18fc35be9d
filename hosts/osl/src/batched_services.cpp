// The C API has a record for each point that asks, and BatchedRendererServices a block of all lanes.
#include <OSL/batched_rendererservices.h>

#include "images.h"
#include "services.h"

OSL_NAMESPACE_BEGIN
namespace pvt {
namespace {

template <int Width>
struct Batch {
  OSL_USING_DATA_WIDTH(Width)
  using Renderer = BatchedRendererServices<Width>;

  /// Calls `service(renderer, bsg, lanes)` for the batch that is being shaded.
  template <typename Service>
  static auto ask(const chiaro_call *call, Service service) {
    ShadingContext &context = context_of(call);
    Mask lanes(false);
    for (int i = 0; i < call->count; i++) {
      lanes.set_on(call->points[i]);
    }
    return context.guarded([&] {
      return service(*context.system.renderer->batched(WidthOf<Width>()),
                     static_cast<BatchedShaderGlobals *>(context.points->globals), lanes);
    });
  }

  /// The bits of the call's points that are among some lanes.
  static unsigned among(const chiaro_call *call, Mask lanes) {
    unsigned bits = 0;
    for (int i = 0; i < call->count; i++) {
      bits |= unsigned(lanes[call->points[i]]) << i;
    }
    return bits;
  }

  static Mask nonzero(const Block<int> &flags) {
    Mask lanes(false);
    for (int lane = 0; lane < Width; lane++) {
      lanes.set_on_if(lane, flags[lane] != 0);
    }
    return lanes;
  }

  /// A block of what `value(i)` gives for each of the call's points.
  template <typename T, typename Value>
  static Block<T> gather(const chiaro_call *call, Value value) {
    Block<T> block{};
    for (int i = 0; i < call->count; i++) {
      block.set(call->points[i], value(i));
    }
    return block;
  }

  template <bool Inverse>
  static unsigned matrix(const chiaro_call *call, chiaro_string space, chiaro_matrix *answers) {
    return ask(call, [&](Renderer &renderer, BatchedShaderGlobals *bsg, Mask lanes) {
      Block<Matrix44> block;
      block.set_all(Matrix44());
      const Masked<Matrix44> result(block, lanes);
      const auto get = [&](auto which) {
        return Inverse ? renderer.get_inverse_matrix(bsg, result, which, bsg->varying.time)
                       : renderer.get_matrix(bsg, result, which, bsg->varying.time);
      };
      const ustringhash name = hash_of(space);
      if (name == names::object || name == names::shader) {
        get(Wide<const TransformationPtr>(name == names::object ? bsg->varying.object2common
                                                                : bsg->varying.shader2common));
      } else {
        lanes = get(name);
      }
      for (int i = 0; i < call->count; i++) {
        new (answers + i) Matrix44(block.get(call->points[i]));
      }
      return among(call, lanes);
    });
  }

  /// Lets `service(data)` fill blocks, and copies the lanes that it returns to the answers.
  template <typename Service>
  static unsigned datum(const chiaro_call *call, const chiaro_question &question, Mask lanes, void *answers,
                        Service service) {
    constexpr size_t usual_blocks = 48;
    const size_t blocks = question.size / sizeof(float);
    Block<float> usual[usual_blocks];
    std::vector<Block<float>> large(blocks > usual_blocks ? blocks : 0);
    auto *room = static_cast<char *>(
        std::memset(large.empty() ? usual : large.data(), 0, sizeof(Block<float>) * blocks));
    const TypeDesc type = type_desc(question.type);
    const Mask found = service(MaskedData(type, question.has_derivatives, lanes, room)) & lanes;
    const size_t size = type.basesize();
    for (int i = 0; i < call->count; i++) {
      for (size_t at = 0; found[call->points[i]] && at < question.size; at += size) {
        std::memcpy(static_cast<char *>(answers) + question.size * i + at,
                    room + at * Width + size * call->points[i], size);
      }
    }
    return among(call, found);
  }

  /// Lets `service(data)` give one answer for all the points.
  template <typename Service>
  static unsigned shared(const chiaro_call *call, const chiaro_question &question, void *answers,
                         Service service) {
    const bool is_found = service(RefData(type_desc(question.type), question.has_derivatives, answers));
    for (int i = 1; is_found && i < call->count; i++) {
      std::memcpy(static_cast<char *>(answers) + question.size * i, answers, question.size);
    }
    return is_found ? ~0U : 0;
  }

  static unsigned attribute(const chiaro_call *call, const chiaro_question *question, void *answers) {
    return ask(call, [&](Renderer &renderer, BatchedShaderGlobals *bsg, Mask lanes) {
      const ustringhash object = hash_of(question->object);
      const ustringhash name = hash_of(question->name);
      const int index = question->index;
      if (renderer.is_attribute_uniform(ustring_from(object), ustring_from(name))) {
        return shared(call, *question, answers, [&](RefData data) {
          return index == -1 ? renderer.get_attribute_uniform(bsg, object, name, data)
                             : renderer.get_array_attribute_uniform(bsg, object, name, index, data);
        });
      }
      return datum(call, *question, lanes, answers, [&](MaskedData data) {
        return index == -1 ? renderer.get_attribute(bsg, object, name, data)
                           : renderer.get_array_attribute(bsg, object, name, index, data);
      });
    });
  }

  static unsigned user_data(const chiaro_call *call, const chiaro_question *question, void *answers) {
    int placed = 0;
    while (placed < call->count &&
           context_of(call).read_user_data(*question, call->points[placed],
                                           static_cast<char *>(answers) + question->size * placed)) {
      placed++;
    }
    return placed > 0 ? ~0U : ask(call, [&](Renderer &renderer, BatchedShaderGlobals *bsg, Mask lanes) {
      return datum(call, *question, lanes, answers, [&](MaskedData data) {
        return renderer.get_userdata(hash_of(question->name), bsg, data);
      });
    });
  }

  static unsigned trace(const chiaro_call *call, const chiaro_trace_options *given, const chiaro_ray *rays) {
    return ask(call, [&](Renderer &renderer, BatchedShaderGlobals *bsg, Mask lanes) {
      const auto part = [&](auto member) {
        return gather<Vec3>(call, [&](int i) { return vector_at(rays[i].*member); });
      };
      TraceOpt options = options_of(*given);
      Block<int> hits{};
      renderer.trace(options, bsg, {hits, lanes}, part(&chiaro_ray::origin), part(&chiaro_ray::origin_dx),
                     part(&chiaro_ray::origin_dy), part(&chiaro_ray::direction),
                     part(&chiaro_ray::direction_dx), part(&chiaro_ray::direction_dy));
      return among(call, nonzero(hits));
    });
  }

  static unsigned trace_message(const chiaro_call *call, const chiaro_question *question, void *answers) {
    return ask(call, [&](Renderer &renderer, BatchedShaderGlobals *bsg, Mask lanes) {
      return datum(call, *question, lanes, answers, [&](MaskedData data) {
        Block<int> found{};
        renderer.getmessage(bsg, {found, lanes}, names::trace, hash_of(question->name), data);
        return nonzero(found);
      });
    });
  }

  static void texture(const chiaro_call *call, const chiaro_texture_options *given, chiaro_lookup *lookups) {
    ask(call, [&](Renderer &renderer, BatchedShaderGlobals *bsg, Mask lanes) {
      const auto scalar = [&](auto member, int axis) {
        return gather<float>(call, [&](int i) { return (lookups[i].*member)[axis]; });
      };
      const auto vector = [&](auto member) {
        return gather<Vec3>(call, [&](int i) { return vector_at(lookups[i].*member); });
      };
      using L = chiaro_lookup;
      BatchedTextureOptions options{{scalar(&L::blur, 0),
                                     scalar(&L::blur, 1),
                                     scalar(&L::blur, 2),
                                     scalar(&L::width, 0),
                                     scalar(&L::width, 1),
                                     scalar(&L::width, 2),
                                     {}},
                                    {}};
      options.varying.rnd.set_all(-1);
      set_options(options.uniform, *given);
      // Each is the value, and then its two derivatives.
      Block<Color3> colors[3]{};
      Block<float> alphas[3]{};
      Block<ustringhash> problems{};
      BatchedTextureOutputs outputs({TypeColor, given->has_derivatives, lanes, colors},
                                    {TypeFloat, given->has_derivatives, lanes, alphas},
                                    {TypeString, false, lanes, given->takes_problem ? &problems : nullptr});
      const ustringhash file = hash_of(given->file);
      auto *handle = static_cast<TextureSystem::TextureHandle *>(given->handle);
      auto *thread = context_of(call).texture_thread_info();
      if (given->kind == CHIARO_TEXTURE) {
        renderer.texture(file, handle, thread, options, bsg, scalar(&L::point, 0), scalar(&L::point, 1),
                         scalar(&L::point_dx, 0), scalar(&L::point_dx, 1), scalar(&L::point_dy, 0),
                         scalar(&L::point_dy, 1), outputs);
      } else if (given->kind == CHIARO_TEXTURE_3D) {
        renderer.texture3d(file, handle, thread, options, bsg, vector(&L::point), vector(&L::point_dx),
                           vector(&L::point_dy), vector(&L::point_dz), outputs);
      } else {
        renderer.environment(file, handle, thread, options, bsg, vector(&L::point), vector(&L::point_dx),
                             vector(&L::point_dy), outputs);
      }
      for (int i = 0; i < call->count; i++) {
        const int lane = call->points[i];
        float *const parts[] = {lookups[i].channels, lookups[i].channels_dx, lookups[i].channels_dy};
        for (int part = 0; part < 3; part++) {
          std::copy_n(colors[part].get(lane).getValue(), 3, parts[part]);
          parts[part][3] = alphas[part].get(lane);
        }
        lookups[i].problem.token = problems.get(lane).hash();
      }
    });
  }

  static unsigned texture_info(const chiaro_call *call, const chiaro_question *question, void *image,
                               const float *point, void *answers) {
    return ask(call, [&](Renderer &renderer, BatchedShaderGlobals *bsg, Mask) {
      const ustringhash file = hash_of(question->object);
      auto *thread = context_of(call).texture_thread_info();
      auto *handle = static_cast<TextureSystem::TextureHandle *>(image);
      handle = point ? renderer.resolve_udim_uniform(bsg, thread, file, handle, point[0], point[1]) : handle;
      return shared(call, *question, answers, [&](RefData data) {
        return renderer.get_texture_info_uniform(bsg, thread, file, handle, 0, hash_of(question->name), data);
      });
    });
  }
};
} // namespace

template <int Width>
void add_batched_services(chiaro_services &services) {
  using Of = Batch<Width>;
  services.to_common = Of::template matrix<false>;
  services.from_common = Of::template matrix<true>;
  services.attribute = Of::attribute;
  services.user_data = Of::user_data;
  services.trace = Of::trace;
  services.trace_message = Of::trace_message;
  services.texture = Of::texture;
  services.texture_info = Of::texture_info;
}

template void add_batched_services<4>(chiaro_services &);
template void add_batched_services<8>(chiaro_services &);
template void add_batched_services<16>(chiaro_services &);

} // namespace pvt
OSL_NAMESPACE_END
