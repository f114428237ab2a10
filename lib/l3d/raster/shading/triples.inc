// What GLSL has built in, for C++.

struct triple {
  real x, y, z;
};

struct quadruple {
  real x, y, z, w;
};

FORMULA triple operator+(const triple& a, const triple& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
FORMULA triple operator-(const triple& a, const triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
FORMULA triple operator*(const triple& a, const triple& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
FORMULA triple operator/(const triple& a, const triple& b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
FORMULA triple operator+(const triple& a, real b) { return {a.x + b, a.y + b, a.z + b}; }
FORMULA triple operator-(const triple& a, real b) { return {a.x - b, a.y - b, a.z - b}; }
FORMULA triple operator-(real a, const triple& b) { return {a - b.x, a - b.y, a - b.z}; }
FORMULA triple operator*(const triple& a, real b) { return {a.x * b, a.y * b, a.z * b}; }

FORMULA real clamp(real value, real low, real high) { return min(max(value, low), high); }
FORMULA real mix(real a, real b, real share) { return a + (b - a) * share; }
FORMULA triple mix(const triple& a, const triple& b, real share) { return a + (b - a) * share; }
FORMULA triple mix(const triple& a, const triple& b, const triple& shares) { return a + (b - a) * shares; }
FORMULA triple min(const triple& a, real b) { return {min(a.x, b), min(a.y, b), min(a.z, b)}; }
FORMULA triple max(const triple& a, real b) { return {max(a.x, b), max(a.y, b), max(a.z, b)}; }
FORMULA triple sqrt(const triple& a) { return {sqrt(a.x), sqrt(a.y), sqrt(a.z)}; }
FORMULA triple exp2(const triple& a) { return {exp2(a.x), exp2(a.y), exp2(a.z)}; }
FORMULA triple cos(const triple& a) { return {cos(a.x), cos(a.y), cos(a.z)}; }

FORMULA real dot(const triple& a, const triple& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
FORMULA triple cross(const triple& a, const triple& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
