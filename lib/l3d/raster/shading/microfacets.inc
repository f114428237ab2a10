// How rough surfaces reflect light, as in appendix B of the glTF 2.0 specification and its extensions.
// `n_l` is the cosine between the normal and the light; v stands for the eye, and h for the direction between the two.
// `alpha` is the square of the roughness.

const float pi = 3.14159265;

FORMULA real squared(real x) { return x * x; }
FORMULA real saturate(real x) { return clamp(x, 0.0, 1.0); }
FORMULA triple unit(triple v) { return v * (1.0 / sqrt(dot(v, v) + 1e-30)); }
FORMULA triple gray_of(real level) { return triple(level, level, level); }
FORMULA triple mirrored_in(triple normal, triple v) { return normal * (dot(normal, v) * 2.0) - v; }

// [microfacets]
// Trowbridge and Reitz, or GGX: how much of the surface is tiny mirrors that face along h.
FORMULA real facet_density(real n_h, real alpha) {
  return squared(alpha / (1.0 - n_h * n_h + squared(n_h * alpha))) * (1.0 / pi);
}

// Smith, after Heitz: the share of them that both the light and the eye can see, over 4 (n·l)(n·v).
FORMULA real facet_visibility(real n_l, real n_v, real alpha) {
  real a = alpha * alpha;
  return 0.5 / (n_l * sqrt(mix(a, 1.0, n_v * n_v)) + n_v * sqrt(mix(a, 1.0, n_l * n_l)) + 1e-12);
}

// Schlick, after Fresnel: from 0 head on to 1 at a graze, where every surface is a perfect mirror.
FORMULA real grazing(real cosine) { return squared(squared(1.0 - cosine)) * (1.0 - cosine); }
// [/microfacets]

// What a boundary reflects head on, from the ratio of its indices of refraction.
FORMULA real head_on(real index) { return squared((index - 1.0) / (index + 1.0)); }

// Density times visibility for grooves. The directions are in the surface's own frame, with x along the grooves.
FORMULA real grooved_facets(triple l, triple v, triple h, real alpha_x, real alpha_y) {
  triple stretch = triple(alpha_x, alpha_y, 1.0);
  triple slope = h / stretch;
  real density = 1.0 / (alpha_x * alpha_y * squared(dot(slope, slope)) * pi);
  real hidden = l.z * sqrt(dot(v * stretch, v * stretch)) + v.z * sqrt(dot(l * stretch, l * stretch));
  return density * min(0.5 / (hidden + 1e-12), 1.0);
}

// Cloth, by Estevez and Kulla: fibres that stand up from the surface. This is their fit to how they hide each other.
FORMULA real fibre_fit(real x, real alpha) {
  real t = squared(1.0 - alpha);
  real bend = mix(3.82987, 3.32435, t) * pow(max(x, 1e-6), mix(0.19823, 0.16801, t));
  return mix(21.5473, 25.3245, t) / (bend + 1.0) - mix(1.97760, 1.27393, t) * x - mix(4.32054, 4.85967, t);
}

FORMULA real fibre_masking(real cosine, real alpha) {
  real fit = fibre_fit(min(cosine, 1.0 - cosine), alpha);
  return exp2(choose(cosine < 0.5, fit, fibre_fit(0.5, alpha) * 2.0 - fit) * 1.442695);
}

FORMULA real fibre_sheen(real n_l, real n_v, real n_h, real alpha) {
  real density = (1.0 / alpha + 2.0) * pow(max(1.0 - n_h * n_h, 1e-4), 0.5 / alpha) * (0.5 / pi);
  real hidden = fibre_masking(n_l, alpha) + fibre_masking(n_v, alpha) + 1.0;
  return density * min(0.25 / (hidden * n_l * n_v + 1e-6), 1.0);
}

// What the eye makes of light that meets itself again `delay` nanometres later. Belcour and Barla fit the three CIE
// curves with bells, whose Fourier transforms these are; x has a second, small one.
FORMULA triple interference(real delay, triple shift) {
  real phase = delay * (2.0 * pi * 1e-3);
  real spread = phase * phase * -1.442695;
  triple xyz = triple(0.846592, 1.000219, 1.001123) * cos(triple(1.6810, 1.7953, 2.2084) * phase + shift) *
               exp2(triple(4.3278e-3, 9.3046e-3, 6.6121e-3) * spread);
  xyz.x = xyz.x + cos(phase * 2.2399 + shift.x) * exp2(spread * 4.5282e-3) * 0.153868;
  return triple(dot(xyz, triple(3.2404542, -1.5371385, -0.4985314)), dot(xyz, triple(-0.9692660, 1.8760108, 0.0415560)),
                dot(xyz, triple(0.0556434, -0.2040259, 1.0572252)));
}

// The reflectance of a film so many nanometres thick, over a base that alone would reflect `base` head on.
FORMULA triple thin_film(real n_v, real film_index, real thickness, triple base) {
  real index = mix(1.0, film_index, saturate(thickness * (1.0 / 0.03)));
  real inside = sqrt(max(1.0 - (1.0 - n_v * n_v) / (index * index), 0.0));
  real top = mix(head_on(index), 1.0, grazing(n_v));

  triple root = sqrt(min(base, 0.9999));
  triple ratio = (root + 1.0) / ((1.0 - root) * index);
  triple bottom = mix(triple(head_on(ratio.x), head_on(ratio.y), head_on(ratio.z)), gray_of(1.0), grazing(inside));
  triple shift = triple(choose(ratio.x < 1.0, 0.0, pi), choose(ratio.y < 1.0, 0.0, pi), choose(ratio.z < 1.0, 0.0, pi));

  // The sum of all the bounces inside, and then the first two terms of how they interfere.
  triple round_trip = min(bottom * top, 0.9999);
  triple returned = bottom * squared(1.0 - top) / (1.0 - round_trip);
  real delay = index * thickness * inside * 2.0;
  triple first = (returned - (1.0 - top)) * sqrt(round_trip) * 2.0;
  triple second = first * sqrt(round_trip);
  return max(returned + top + first * interference(delay, shift) + second * interference(delay * 2.0, shift * 2.0), 0.0);
}
