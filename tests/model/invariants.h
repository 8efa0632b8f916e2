/* Checks the invariants that the public header states. It avoids cmocka so that the fuzzer can use it. */
#ifndef TESTS_MODEL_INVARIANTS_H
#define TESTS_MODEL_INVARIANTS_H

#include <vrcollide/vrcollide.h>

/* Reads a whole model. Returns a description of a violated invariant, or an empty string. */
const char *violated_invariant(const vrc_model *model);

#endif
