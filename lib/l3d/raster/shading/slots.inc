// The inputs of a physical material. Each has four numbers, and all but the last two may have a map.

const int metalness_slot = 0;
const int roughness_slot = 1;
const int glossiness_slot = 2;
const int occlusion_slot = 3;
const int normal_slot = 4;
const int emission_slot = 5;
const int specular_slot = 6;
const int specular_color_slot = 7;
const int clearcoat_slot = 8;
const int clearcoat_roughness_slot = 9;
const int clearcoat_normal_slot = 10;
const int sheen_slot = 11;
const int sheen_roughness_slot = 12;
const int transmission_slot = 13;
const int thickness_slot = 14;
const int iridescence_slot = 15;       // and the film's index of refraction
const int film_thickness_slot = 16;    // the least and the most
const int anisotropy_slot = 17;        // and the cosine and sine of its rotation
const int absorption_slot = 18;        // the base-2 logarithm of the share of light that is left after a unit's length
const int refraction_slot = 19;        // the index, and what it reflects head on
const int slot_count = 20;
