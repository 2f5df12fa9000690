import { geoArea, geoCentroid, geoContains, geoEqualEarth, geoOrthographic, geoPath } from 'd3-geo';

export function makeInput(random, size) {
  const corners = 60;
  // The outline of an island: a ragged ring, clockwise, in degrees. Its corners are rounded, since engines may differ
  // in the last digit of a sine.
  const island = () => {
    const [longitude, latitude] = [random.below(360) - 180, random.below(120) - 60];
    const ring = random.list(corners, (index) => {
      const radius = 6 + random.below(400) / 100;
      const angle = (2 * Math.PI * index) / corners;
      return [longitude + radius * Math.sin(angle), latitude + radius * Math.cos(angle)].map(
        (degrees) => +degrees.toFixed(3),
      );
    });
    return { type: 'Polygon', coordinates: [[...ring, ring[0]]] };
  };
  return {
    islands: random.list(40, island),
    turns: random.list(size, () => [random.below(360) + 0.37, random.below(60) - 29.63]),
  };
}

export function run({ islands, turns }) {
  const world = { type: 'GeometryCollection', geometries: islands };
  return turns.map((turn, index) => {
    const projection = (index % 2 === 0 ? geoOrthographic() : geoEqualEarth()).rotate(turn);
    const island = islands[index % islands.length];
    return {
      path: geoPath(projection).digits(1)(world),
      measures: [geoArea(island), ...geoCentroid(island)].map((measure) => measure.toFixed(4)),
      isOverLand: geoContains(world, [turn[0] - 180, turn[1]]),
    };
  });
}
