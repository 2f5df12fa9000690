// The extensions of x86-64 that generated code uses where it finds them.
#pragma once

namespace i6::internal::mir::x64 {

struct Features {
  bool has_sse42 = false;  // Without it, no code is generated at all.
  bool has_avx = false;
  bool has_avx2 = false;
  bool has_bmi = false;  // BMI1, BMI2 and LZCNT, which a CPU that lacks it runs as another instruction.
};

// Those of this CPU. A test may turn some off.
Features& features();

}  // namespace i6::internal::mir::x64
