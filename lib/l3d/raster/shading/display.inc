// From light to what a screen shows, and back.

FORMULA real largest(triple c) { return max(c.x, max(c.y, c.z)); }
FORMULA real smallest(triple c) { return min(c.x, min(c.y, c.z)); }

// [srgb]
// The sRGB curve of IEC 61966-2-1.
FORMULA real encoded_channel(real light) {
  return choose(light < 0.0031308, light * 12.92, pow(max(light, 0.0031308), 1.0 / 2.4) * 1.055 - 0.055);
}

FORMULA real decoded_channel(real level) {
  return choose(level < 0.04045, level * (1.0 / 12.92), pow((max(level, 0.04045) + 0.055) * (1.0 / 1.055), 2.4));
}
// [/srgb]

FORMULA triple encoded(triple c) { return triple(encoded_channel(c.x), encoded_channel(c.y), encoded_channel(c.z)); }
FORMULA triple decoded(triple c) { return triple(decoded_channel(c.x), decoded_channel(c.y), decoded_channel(c.z)); }

// [tone-map]
// Khronos PBR Neutral. Below the knee it only takes away the 4% that every surface reflects, so that a colour under
// even light is shown as it was painted. Above it, the brightest channel bends toward 1, and the colour toward white.
const float knee = 0.76;
const float fading = 0.15;

FORMULA triple tone_mapped(triple light) {
  real least = smallest(light);
  triple c = light - choose(least < 0.08, least - least * least * 6.25, 0.04);
  real peak = max(largest(c), knee);
  real shown_peak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + (1.0 - 2.0 * knee));
  real kept = 1.0 / ((peak - shown_peak) * fading + 1.0);
  return c * (kept * shown_peak / peak) + shown_peak * (1.0 - kept);
}
// [/tone-map]

// The light that `tone_mapped` would show as this, short of the whites that 8 bits cannot tell apart.
FORMULA triple before_tone_mapping(triple shown) {
  real shown_peak = clamp(largest(shown), knee, 0.99);
  real peak = (1.0 - knee) * (1.0 - knee) / (1.0 - shown_peak) - (1.0 - 2.0 * knee);
  real kept = 1.0 / ((peak - shown_peak) * fading + 1.0);
  triple c = max((shown - shown_peak * (1.0 - kept)) * (peak / (kept * shown_peak)), 0.0);
  real least = smallest(c);
  return c + choose(least < 0.04, sqrt(least) * 0.4 - least, 0.04);
}
