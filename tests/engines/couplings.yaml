# What couplings get wrong: offsets, chains, a slide that follows a hinge, a spatial loop, and all of it mirrored.
name: couplings
base: {type: planar, x: {range: [-1, 1], actuator: {type: velocity, kv: 20, effort: 30}}, angle: {damping: 0.1}}
defaults: {material: steel, collision: none}
parts:
  rod: {shape: {box: [100 mm, 10 mm, 20 mm]}}
links:
  frame: {shape: {box: [0.2, 0.2, 0.05]}, collision: hull}
  lead: &rod {parts: [{part: rod, xyz: [50 mm, 0, 0], rpy: [0.3, 0, 0]}]}
  second: *rod
  third: *rod
  rack: *rod
  crank: *rod
  coupler: *rod
  lever: *rod
instances:
  hand: {recipe: ../../recipes/gripper.yaml, parent: frame, xyz: [0, -0.3, 0.1], rpy: [0.2, 0.4, 0], mirror: x}
  arm: {recipe: ../../recipes/tentacle.yaml, parent: frame, xyz: [-0.3, 0, 0.1], rpy: [0, 0.1, 0.5], mirror: z}
actuators:
  servo: {type: position, kp: 20, kv: 0.5, effort: 5, armature: 0.002}
joints:
  a: {type: revolute, parent: frame, child: lead, xyz: [0, 0, 0.2], axis: [0, 1, 1], range: [-1, 1], actuator: servo}
  b: {type: revolute, parent: lead, child: second, xyz: [0.1, 0, 0], axis: -y, range: [-2, 2], mimic: {joint: a, multiplier: -0.5, offset: 10 deg}}
  c: {type: continuous, parent: second, child: third, xyz: [0.1, 0, 0], axis: z, mimic: {joint: b, multiplier: 2, offset: 0.1}}
  d: {type: prismatic, parent: frame, child: rack, xyz: [0, 0.1, 0.2], axis: x, range: [-0.1, 0.1], mimic: {joint: a, multiplier: 20 mm/rad}}
  input: {type: revolute, parent: frame, child: crank, xyz: [0.3, 0, 0], axis: z, range: [-0.4, 0.4], actuator: servo}
  socket: {type: ball, parent: crank, child: coupler, xyz: [0.1, 0, 0], rpy: [0, 0, 90 deg], damping: 0.01}
  output: {type: revolute, parent: frame, child: lever, xyz: [0.4, 0.1, 0.1], rpy: [0, 90 deg, 0], axis: z, range: [-1, 1], damping: 0.01}
loops:
  rod_end: {type: ball, parent: coupler, child: lever, xyz: [0.1, 0, 0]}
poses:
  moved: {a: 0.5, input: 0.3, base: [0.1, -0.2, 1]}
