// Each call of a factory defines its class anew.

function makeParticle(mass) {
  class Particle {
    mass = mass;
  }
  return new Particle();
}
const particles = Array.from({ length: 200 }, (_, index) => makeParticle(index % 7));

// A class in a function too, but the function runs once.
function makeWalls() {
  class Wall {
    height = 3;
  }
  return Array.from({ length: 20 }, () => new Wall());
}
const walls = makeWalls();

function weigh() {
  let sum = 0;
  for (const wall of walls) sum += wall.height;
  for (const particle of particles) {
    sum += particle.mass; // Slow: megamorphic-access
  }
  return sum;
}

let result = 0;
for (let round = 0; round < 300000; round++) result = (result + weigh()) % 1000003;
console.log(result);
