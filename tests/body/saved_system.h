/* The system whose state is frozen in tied.state, for the tests and the fuzzer of saved states. */
#ifndef TESTS_BODY_SAVED_SYSTEM_H
#define TESTS_BODY_SAVED_SYSTEM_H

#include <vrcollide/vrcollide.h>

/* A crate on a platform, a rope beside it, and a particle that sleeps on the floor. */
typedef struct saved_system {
    vrc_scene *scene;
    vrc_instance platform;
    vrc_body_system *system;
    vrc_body *crate, *rope, *pebble;
} saved_system;

saved_system saved_system_create(const vrc_allocator *allocator);

/* Destroys the bodies one by one, which follows their ties. */
void saved_system_destroy(saved_system *s);

/* Moves the platform to where it is in a frame, and steps. It ties the rope to the crate in frame 1. */
void saved_system_advance(saved_system *s, int frame);

/* The bytes of a state before its checksum, which only zeros follow. */
size_t checked_size(const uint8_t *bytes, size_t size);

/* Makes the checksum of an altered state fit. */
void mend_checksum(uint8_t *bytes, size_t checked);

#endif
