# A four-axis arm with a parallel gripper. assets/make_arm.py models its parts.
version: 1
name: arm
base: fixed
expect_mass: {mass: 2.25 kg, tolerance: 5%}

materials:
  anodised: {extends: aluminium, color: "#e8642c"}
  pad: {extends: tpu, friction: 0.9}

defaults:
  material: aluminium
  visual: {tolerance: 0.1 mm}

# The hulls of all links together, and the diameter of the smallest thing that will touch them.
collision: {max_shapes: 40, probe: 8 mm}

parts:
  turret: {source: ../assets/arm/turret.step}
  upper_arm: {source: ../assets/arm/upper_arm.step, material: anodised}
  motor:
    source: ../assets/arm/motor.step
    mass: 140 g # weighed, since the CAD model is only its outside
  finger:
    source: ../assets/arm/finger.step
    material: pad
    wall: 1.2 mm
    infill: 30%

links:
  base: {source: ../assets/arm/base.step}
  turret:
    parts:
      - turret
      - {part: motor, xyz: [0, 27 mm, 58 mm], rpy: [-90 deg, 0, 0]}
  upper_arm:
    parts:
      - upper_arm
      - {part: motor, xyz: [0, 17 mm, 200 mm], rpy: [-90 deg, 0, 0]}
  forearm: {source: ../assets/arm/forearm.step}
  hand: {source: ../assets/arm/hand.step, material: anodised}
  left_finger:
    parts: [finger]
  right_finger:
    parts: [finger]

actuators:
  geared: {type: servo, stall_torque: 12 N*m, no_load_speed: 30 rpm, kp: 120, kv: 2}
  screw: {type: servo, stall_torque: 13 mNm, no_load_speed: 1500 rpm, gear_ratio: 1 rev / 2 mm, kp: 20 kN/m}

joints:
  waist:
    {type: revolute, parent: base, child: turret, xyz: [0, 0, 60.5 mm], axis: z, range: [-170 deg, 170 deg], actuator: geared}
  shoulder:
    {type: revolute, parent: turret, child: upper_arm, xyz: [0, 0, 58 mm], axis: y, range: [-95 deg, 95 deg], actuator: geared}
  elbow:
    {type: revolute, parent: upper_arm, child: forearm, xyz: [0, 0, 200 mm], axis: y, range: [-115 deg, 115 deg], actuator: geared}
  wrist:
    {type: continuous, parent: forearm, child: hand, xyz: [0, 0, 170.5 mm], axis: z, damping: 0.01, actuator: xl430}
  left_slide:
    {type: prismatic, parent: hand, child: left_finger, xyz: [0, 1 mm, 30.2 mm], axis: y, range: [0, 26 mm], actuator: screw}
  right_slide:
    type: prismatic
    parent: hand
    child: right_finger
    xyz: [0, -1 mm, 30.2 mm]
    rpy: [0, 0, 180 deg]
    axis: y
    range: [0, 26 mm]
    mimic: left_slide

frames:
  lens: {link: hand, xyz: [25 mm, 0, 20 mm], rpy: [0, -90 deg, 0]}
  grasp: {link: hand, xyz: [0, 0, 75 mm]}

sensors:
  wrist_camera: {type: camera, frame: lens, fov: 58 deg, resolution: [640, 480], rate: 30 Hz}

groups: # for planners, in the SRDF of `--format ros2`
  arm: [waist, shoulder, elbow, wrist]

poses:
  home: {shoulder: 20 deg, elbow: 75 deg, left_slide: 20 mm}
  upright: {}

variants:
  bare: # without fingers, and with a place to bolt a tool to
    expect_mass: remove
    parts: {finger: remove}
    links: {left_finger: remove, right_finger: remove}
    joints: {left_slide: remove, right_slide: remove}
    frames: {grasp: remove, flange: {link: hand, xyz: [0, 0, 30 mm]}}
    poses: {home: {left_slide: remove}}
