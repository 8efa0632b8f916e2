/**
 * The module's exports. The build exports exactly the functions named here. In wasm32's C ABI, a struct that is
 * passed by value is an address, a struct that is returned is a first argument, and uint64_t is a bigint.
 */
export interface Native {
    memory: WebAssembly.Memory;
    _initialize: () => void;
    malloc(size: number): number;
    free(block: number): void;
    js_accept_pointer(): number;
    js_progress_pointer(): number;
    vrc_status_name(status: number): number;

    vrc_mesh_create(desc: number, out: number, error: number): number;
    vrc_mesh_create_sphere(sphere: number, desc: number, out: number, error: number): number;
    vrc_mesh_create_capsule(capsule: number, desc: number, out: number, error: number): number;
    vrc_mesh_create_box(box: number, desc: number, out: number, error: number): number;
    vrc_mesh_create_hull(points: number, count: number, desc: number, out: number, error: number): number;
    vrc_mesh_load_memory(bytes: number, size: number, desc: number, out: number, error: number): number;
    vrc_mesh_save(mesh: number, bytes: number, capacity: number): number;
    vrc_mesh_destroy(mesh: number): void;
    vrc_mesh_triangle_count(mesh: number): number;
    vrc_mesh_bounds(result: number, mesh: number): void;
    vrc_mesh_contains(mesh: number, point: number): number;
    vrc_mesh_signed_distance(mesh: number, point: number, maxDistance: number): number;

    vrc_scene_create(desc: number, out: number, error: number): number;
    vrc_scene_destroy(scene: number): void;
    vrc_scene_add_with(scene: number, mesh: number, desc: number, out: number): number;
    vrc_scene_check_transform(mesh: number, transform: number, error: number): number;
    vrc_scene_move(scene: number, instance: number, transform: number): number;
    vrc_scene_teleport(scene: number, instance: number, transform: number): number;
    vrc_scene_remove(scene: number, instance: number): number;
    vrc_scene_set_layers(scene: number, instance: number, layers: number): number;
    vrc_scene_set_flags(scene: number, instance: number, flags: bigint): number;
    vrc_scene_instance_count(scene: number): number;
    vrc_scene_bounds(result: number, scene: number): void;
    vrc_scene_mesh(scene: number, instance: number): number;
    vrc_scene_cast_ray(scene: number, ray: number, filter: number, hit: number): number;
    vrc_scene_blocks_ray(scene: number, ray: number, filter: number): number;
    vrc_scene_cast_rays(scene: number, rays: number, count: number, filter: number, hits: number): number;
    vrc_scene_cast_ray_all(...args: ListArguments): number;
    vrc_scene_sweep_sphere(scene: number, sphere: number, motion: number, filter: number, hit: number): number;
    vrc_scene_sweep_capsule(scene: number, capsule: number, motion: number, filter: number, hit: number): number;
    vrc_scene_sweep_obb(scene: number, box: number, motion: number, filter: number, hit: number): number;
    vrc_scene_closest_point(scene: number, point: number, maxDistance: number, filter: number, hit: number): number;
    vrc_scene_overlaps_sphere(scene: number, sphere: number, filter: number): number;
    vrc_scene_overlaps_capsule(scene: number, capsule: number, filter: number): number;
    vrc_scene_overlaps_obb(scene: number, box: number, filter: number): number;
    vrc_scene_sphere_contacts(...args: ListArguments): number;
    vrc_scene_capsule_contacts(...args: ListArguments): number;
    vrc_scene_obb_contacts(...args: ListArguments): number;

    vrc_walker_create(desc: number, out: number, error: number): number;
    vrc_walker_configure(walker: number, desc: number, error: number): number;
    vrc_walker_destroy(walker: number): void;
    vrc_walker_step(walker: number, scene: number, input: number, dt: number): number;
    vrc_walker_get_report(walker: number): number;
    vrc_walker_teleport(walker: number, position: number): number;
    vrc_walker_set_up(walker: number, up: number): number;
    vrc_walker_launch(walker: number, velocity: number): number;
    vrc_walker_contacts(walker: number, contacts: number, capacity: number, total: number): number;
    vrc_walker_touching(...args: ListArguments): number;
    vrc_walker_save(walker: number, state: number): number;
    vrc_walker_restore(walker: number, scene: number, state: number): number;
    vrc_walker_can_stand(walker: number, scene: number, point: number, filter: number, place: number): number;
    vrc_walker_find_place(walker: number, scene: number, filter: number, place: number): number;
    vrc_walker_cast_arc(walker: number, scene: number, arc: number, filter: number, landing: number): number;
    vrc_walker_head_depth(walker: number, scene: number, head: number, filter: number, allowed: number): number;
    vrc_walker_follow_camera(result: number, walker: number, scene: number, wanted: number, filter: number): void;
    vrc_walker_smooth_camera(
        result: number, walker: number, scene: number, wanted: number, filter: number, previous: number,
        timeConstant: number, dt: number): void;

    vrc_floor_map_create(scene: number, desc: number, out: number, error: number): number;
    vrc_floor_map_destroy(map: number): void;
    vrc_floor_map_region_count(map: number): number;
    vrc_floor_map_region(map: number, index: number): number;
}

export type ListArguments = [a: number, b: number, filter: number, items: number, capacity: number, total: number];
