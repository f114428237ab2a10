// Where things lie in the two pictures of an environment.

// The sphere of directions as a square from −1 to 1: an octahedron with its lower half folded out to the corners.
FORMULA triple on_square(triple direction) {
  triple p = direction * (1.0 / (abs(direction.x) + abs(direction.y) + abs(direction.z) + 1e-30));
  real fold = max(0.0 - p.y, 0.0);
  return triple(p.x + choose(p.x < 0.0, 0.0 - fold, fold), p.z + choose(p.z < 0.0, 0.0 - fold, fold), 0.0);
}

// The squares for the roughnesses 0, 1/8 … 1 lie one below another, each with a border of one texel. After the first,
// their sides are a quarter, an eighth and then a sixteenth of its side.
const int roughness_steps = 8;

FORMULA real side_of_step(real step, real first_side) {
  return first_side * choose(step < 0.5, 1.0, choose(step < 1.5, 0.25, choose(step < 2.5, 0.125, 0.0625)));
}

FORMULA real top_of_step(real step, real first_side) {
  real sides = choose(step < 2.5, min(step, step * 0.25 + 0.75), step * 0.0625 + 1.1875);
  return first_side * sides + step * 2.0;
}

// The table of what rough surfaces reflect in all has n·v across, and roughness down.
const int table_side = 32;
