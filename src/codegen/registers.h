// The roles of the registers of the CPU that code is generated for.
#pragma once

#include "codegen/x64/registers.h"
