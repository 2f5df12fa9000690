import { blake2s } from '@noble/hashes/blake2s';
import { sha256, sha512 } from '@noble/hashes/sha2';
import { sha3_256 } from '@noble/hashes/sha3';
import { bytesToHex } from '@noble/hashes/utils';

export const makeInput = (random, size) =>
  random.list(size, () => new Uint8Array(4096).map(() => random.below(256)));

export function run(messages) {
  return [sha256, sha512, sha3_256, blake2s].map((hash) =>
    messages.map((message) => bytesToHex(hash(message))),
  );
}
