/** What the user asks for in one frame. Each input device adds to it. */
export class Intent {
    /** From -1 to 1. */
    forward = 0;
    right = 0;
    /** Radians to the left and upwards. */
    yaw = 0;
    pitch = 0;
    run = false;
    jump = false;
    crouch = false;
}

export interface Device {
    /** Adds what the user has done since the last call. */
    read(intent: Intent, dt: number): void;
}
