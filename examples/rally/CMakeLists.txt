vrc_add_example(rally
    child.c main.c race.c race_screen.c ragdoll_draw.c route.c script.c seat.c skeleton_viewer.c vehicle.c)
