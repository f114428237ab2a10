// The colour of a physical surface. Everything is in view space. A rasterizer supplies:
//
//   bool uses(slot), has_map(slot)     whether the slot's factor is not 0, and whether it has a map
//   triple factor(slot)
//   quadruple texel(slot)              from 0 to 1, and still in sRGB if it is a colour
//   triple table_at(x, y)              bilinear, in texels; likewise `environment_at`
//   bool has_environment()
//   real environment_side(), exposure()
//   triple ambient()
//   triple in_world(direction)
//   quadruple behind(position, blur)   the picture without its glass, where a position is seen, in sRGB

struct surface_terms {
  triple base, normal, to_eye;
  real n_v, metalness, roughness;
  triple reflectance;  // head on, of the part that is not metal
  real specular;
  triple coat_normal;
  real coat, coat_roughness;  // `coat` is the share of the light that it reflects
  triple sheen;
  real sheen_roughness, under_sheen;
  real transmission, thickness;
  triple tint;  // of light that has passed through
  real iridescence;
  triple film, metal_film;
  real anisotropy;
  triple along, across;  // the grooves
};

FORMULA real red_of(int slot) { return has_map(slot) ? factor(slot).x * texel(slot).x : factor(slot).x; }
FORMULA real green_of(int slot) { return has_map(slot) ? factor(slot).x * texel(slot).y : factor(slot).x; }
FORMULA real blue_of(int slot) { return has_map(slot) ? factor(slot).x * texel(slot).z : factor(slot).x; }
FORMULA real alpha_of(int slot) { return has_map(slot) ? factor(slot).x * texel(slot).w : factor(slot).x; }

FORMULA triple color_of(int slot) {
  if (!has_map(slot)) return factor(slot);
  quadruple found = texel(slot);
  return factor(slot) * decoded(triple(found.x, found.y, found.z));
}

// [normal-map]
FORMULA triple mapped_normal(int slot, triple tangent, triple bitangent, triple normal) {
  if (!has_map(slot)) return normal;
  quadruple found = texel(slot);
  triple aside = tangent * (found.x * 2.0 - 1.0) + bitangent * (found.y * 2.0 - 1.0);
  return unit(aside * factor(slot).x + normal * (found.z * 2.0 - 1.0));
}
// [/normal-map]

// Over all directions of light: the share of the head-on reflectance that is reflected, what is reflected besides, and
// what a white sheen reflects.
FORMULA triple totals(real n_v, real roughness) {
  return table_at(n_v * (table_side - 1.0) + 0.5, roughness * (table_side - 1.0) + 0.5);
}

FORMULA real roughness_for_blur(real roughness) { return roughness * saturate(factor(refraction_slot).x * 2.0 - 2.0); }

// `hand` is ±1, and `scale` is that of the mesh.
FORMULA surface_terms terms_of(triple base, triple normal, triple tangent, real hand, triple to_eye, real scale) {
  surface_terms s;
  triple bitangent = tangent;
  if (has_map(normal_slot) || has_map(clearcoat_normal_slot) || uses(anisotropy_slot)) {
    tangent = unit(tangent - normal * dot(normal, tangent));
    bitangent = cross(normal, tangent) * hand;
  }
  s.base = base;
  s.to_eye = to_eye;
  s.normal = mapped_normal(normal_slot, tangent, bitangent, normal);
  s.n_v = saturate(dot(s.normal, to_eye));
  s.metalness = saturate(blue_of(metalness_slot));
  s.roughness = saturate(has_map(glossiness_slot) ? 1.0 - alpha_of(glossiness_slot) : green_of(roughness_slot));
  s.specular = alpha_of(specular_slot);
  s.reflectance = min(color_of(specular_color_slot) * factor(refraction_slot).y, 1.0);

  if (uses(clearcoat_slot)) {
    s.coat_normal = mapped_normal(clearcoat_normal_slot, tangent, bitangent, normal);
    s.coat = red_of(clearcoat_slot) * mix(0.04, 1.0, grazing(saturate(dot(s.coat_normal, to_eye))));
    s.coat_roughness = saturate(green_of(clearcoat_roughness_slot));
  }
  if (uses(sheen_slot)) {
    s.sheen = color_of(sheen_slot);
    s.sheen_roughness = clamp(alpha_of(sheen_roughness_slot), 0.07, 1.0);
    s.under_sheen = 1.0 - largest(s.sheen) * totals(s.n_v, s.sheen_roughness).z;
  }
  if (uses(transmission_slot)) {
    s.transmission = red_of(transmission_slot);
    s.thickness = green_of(thickness_slot) * scale;
    s.tint = base * exp2(factor(absorption_slot) * s.thickness);
  }
  if (uses(iridescence_slot)) {
    triple range = factor(film_thickness_slot);
    real thickness = has_map(film_thickness_slot) ? mix(range.x, range.y, texel(film_thickness_slot).y) : range.y;
    s.iridescence = choose(thickness > 0.0, red_of(iridescence_slot), 0.0);
    s.film = thin_film(s.n_v, factor(iridescence_slot).y, thickness, s.reflectance);
    s.metal_film = thin_film(s.n_v, factor(iridescence_slot).y, thickness, base);
  }
  if (uses(anisotropy_slot)) {
    quadruple way = has_map(anisotropy_slot) ? texel(anisotropy_slot) : quadruple(1.0, 0.5, 1.0, 1.0);
    triple turn = factor(anisotropy_slot);
    real x = way.x * 2.0 - 1.0;
    real y = way.y * 2.0 - 1.0;
    s.anisotropy = saturate(turn.x * way.z);
    s.along = unit(tangent * (x * turn.y - y * turn.z) + bitangent * (x * turn.z + y * turn.y));
    s.across = cross(normal, s.along);
  }
  return s;
}

// [layers]
// The layers of the surface, from the bottom up. Each keeps from those below it what it reflects itself.
// `diffuse` is what comes back from inside, and `mirrored` what the facets would send if they reflected everything.
FORMULA triple layered(surface_terms s, triple diffuse, triple mirrored, triple share, triple metal_share, triple sheen,
                       triple coat) {
  triple paint = mix(diffuse, mirrored, share);
  triple metal = mirrored * metal_share;
  if (uses(iridescence_slot)) {
    paint = mix(paint, diffuse * (1.0 - largest(s.film)) + mirrored * s.film, s.iridescence);
    metal = mix(metal, mirrored * s.metal_film, s.iridescence);
  }
  triple light = mix(paint, metal, s.metalness);
  if (uses(sheen_slot)) light = light * s.under_sheen + s.sheen * sheen;
  if (uses(clearcoat_slot)) light = mix(light, coat, s.coat);
  return light;
}
// [/layers]

// A lamp is a point, so on a perfect mirror its highlight would fall between the pixels.
FORMULA real alpha_for_lamps(real roughness) { return squared(max(roughness, 0.045)); }

FORMULA real highlight(triple normal, triple to_light, triple to_eye, triple between, real alpha) {
  real n_l = saturate(dot(normal, to_light));
  real n_v = saturate(dot(normal, to_eye));
  return facet_density(saturate(dot(normal, between)), alpha) * facet_visibility(n_l, n_v, alpha) * n_l * pi;
}

// What reaches the eye of a lamp that would make a matte white surface which faces it white.
FORMULA triple from_lamp(surface_terms s, triple to_light) {
  triple between = unit(to_light + s.to_eye);
  real n_l = saturate(dot(s.normal, to_light));
  real alpha = alpha_for_lamps(s.roughness);
  triple diffuse = s.base * n_l;
  if (uses(transmission_slot)) {
    // A lamp behind glass is seen as its image in front would be.
    triple image = to_light - s.normal * (dot(s.normal, to_light) * 2.0);
    real blur = alpha_for_lamps(roughness_for_blur(s.roughness));
    diffuse = mix(diffuse, s.tint * highlight(s.normal, image, s.to_eye, unit(image + s.to_eye), blur), s.transmission);
  }

  real mirrored = 0.0;
  if (uses(anisotropy_slot)) {
    triple l = triple(dot(s.along, to_light), dot(s.across, to_light), n_l);
    triple v = triple(dot(s.along, s.to_eye), dot(s.across, s.to_eye), s.n_v);
    triple h = triple(dot(s.along, between), dot(s.across, between), dot(s.normal, between));
    mirrored = grooved_facets(l, v, h, mix(alpha, 1.0, squared(s.anisotropy)), alpha) * n_l * pi;
  } else {
    mirrored = highlight(s.normal, to_light, s.to_eye, between, alpha);
  }

  real sheen = 0.0;
  real coat = 0.0;
  if (uses(sheen_slot)) {
    sheen = fibre_sheen(n_l, s.n_v, dot(s.normal, between), squared(s.sheen_roughness)) * n_l * pi;
    s.under_sheen = min(s.under_sheen, 1.0 - largest(s.sheen) * totals(n_l, s.sheen_roughness).z);
  }
  if (uses(clearcoat_slot)) coat = highlight(s.coat_normal, to_light, s.to_eye, between, alpha_for_lamps(s.coat_roughness));
  real graze = grazing(saturate(dot(s.to_eye, between)));
  return layered(s, diffuse, gray_of(mirrored), mix(s.reflectance, gray_of(1.0), graze) * s.specular,
                 mix(s.base, gray_of(1.0), graze), gray_of(sheen), gray_of(coat));
}

FORMULA triple at_step(triple place, real step) {
  real half_side = side_of_step(step, environment_side()) * 0.5;
  return environment_at((place.x + 1.0) * half_side + 1.0,
                        (place.y + 1.0) * half_side + top_of_step(step, environment_side()) + 1.0);
}

// The mean of the light over the half of the sky that a normal faces. That is what the roughest mirror shows.
FORMULA triple light_around(triple normal) {
  if (!has_environment()) return ambient();
  return at_step(on_square(in_world(normal)), roughness_steps * 1.0) + ambient();
}

FORMULA triple light_along(triple direction, real roughness) {
  if (!has_environment()) return ambient();
  triple place = on_square(in_world(direction));
  real steps = roughness * (roughness_steps * 1.0);
  real step = min(floor(steps), roughness_steps - 1.0);
  return mix(at_step(place, step), at_step(place, step + 1.0), steps - step) + ambient();
}

// The rougher a surface, the more of what it mirrors comes from along its normal; see Lagarde and de Rousiers, 2014.
FORMULA triple heart_of_lobe(triple normal, triple to_eye, real roughness) {
  return mix(mirrored_in(normal, to_eye), normal, squared(squared(roughness)));
}

// What the facets reflect of even light, with the later bounces among them as Fdez-Agüera sums them.
FORMULA triple share_reflected(triple head_on_share, real strength, triple total) {
  triple once = (head_on_share * total.x + total.y) * strength;
  triple mean = mix(head_on_share, gray_of(1.0), 1.0 / 21.0) * strength;
  return once / (1.0 - mean * max(1.0 - total.x - total.y, 0.0));
}

// The ray bends as it goes in, by Snell's law, and is taken to come out after the glass's thickness.
FORMULA triple light_through(surface_terms s, triple position) {
  real ratio = 1.0 / max(factor(refraction_slot).x, 1.0);
  real inside = sqrt(1.0 - ratio * ratio * (1.0 - s.n_v * s.n_v));
  triple bent = s.normal * (ratio * s.n_v - inside) - s.to_eye * ratio;
  quadruple seen = behind(position + bent * s.thickness, roughness_for_blur(s.roughness));
  triple light = before_tone_mapping(decoded(triple(seen.x, seen.y, seen.z))) * (1.0 / exposure());
  return mix(light_along(bent, roughness_for_blur(s.roughness)), light, seen.w) * s.tint;
}

// All but the lamps. `baked` is more light to take as even, such as a light map's.
FORMULA triple from_surroundings(surface_terms s, triple position, triple baked) {
  triple even = light_around(s.normal) + baked;
  triple diffuse = even * s.base;
  if (uses(transmission_slot)) diffuse = mix(diffuse, light_through(s, position), s.transmission);

  triple facing = s.normal;
  if (uses(anisotropy_slot)) {
    // Grooves stretch a reflection, much as if the surface were turned toward the eye about them.
    triple turned = s.to_eye - s.across * dot(s.across, s.to_eye);
    facing = unit(mix(turned, s.normal, squared(squared(1.0 - s.anisotropy * (1.0 - s.roughness)))));
  }
  triple mirrored = light_along(heart_of_lobe(facing, s.to_eye, s.roughness), s.roughness) + baked;

  triple sheen = even;
  triple coat = even;
  if (uses(sheen_slot)) sheen = even * totals(s.n_v, s.sheen_roughness).z;
  if (uses(clearcoat_slot)) {
    coat = light_along(heart_of_lobe(s.coat_normal, s.to_eye, s.coat_roughness), s.coat_roughness) + baked;
  }
  triple total = totals(s.n_v, s.roughness);
  triple light = layered(s, diffuse, mirrored, share_reflected(s.reflectance, s.specular, total),
                         share_reflected(s.base, 1.0, total), sheen, coat);
  if (has_map(occlusion_slot)) light = light * mix(1.0, texel(occlusion_slot).x, factor(occlusion_slot).x);
  if (!uses(emission_slot)) return light;
  return light + (uses(clearcoat_slot) ? color_of(emission_slot) * (1.0 - s.coat) : color_of(emission_slot));
}

FORMULA triple displayed(triple light) { return encoded(tone_mapped(max(light * exposure(), 0.0))); }
