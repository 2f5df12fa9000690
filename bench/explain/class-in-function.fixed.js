// class-in-function.js, with the change that its first finding asks for.

class Particle {
  constructor(mass) {
    this.mass = mass;
  }
}
function makeParticle(mass) {
  return new Particle(mass);
}
const particles = Array.from({ length: 200 }, (_, index) => makeParticle(index % 7));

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
    sum += particle.mass;
  }
  return sum;
}

let result = 0;
for (let round = 0; round < 300000; round++) result = (result + weigh()) % 1000003;
console.log(result);
