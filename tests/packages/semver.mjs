import { inc, maxSatisfying, sort, validRange } from 'semver';
const versions = ['1.10.0', '1.2.3', '2.0.0-rc.1', '1.2.3-beta'];
console.log(
  sort(versions),
  maxSatisfying(versions, '^1.2'),
  inc('1.2.3', 'prerelease', 'rc'),
  validRange('~1.2 || 3.x'),
);
