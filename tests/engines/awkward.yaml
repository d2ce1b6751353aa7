# What writers get wrong: markup in names, skewed axes and tensors, a tiny body, a flat one, and one with no mass.
name: 'Bras "n°1" <&> 腕'
base: fixed
defaults: {material: brass}
parts:
  "a cone's <tip>": {source: ../data/cone.step, collision: hull}
  con: {source: ../data/with_sheet.step, collision: hull}
links:
  "2nd base": {}
  "плечо & <co>":
    parts:
      - {part: "a cone's <tip>", xyz: [0.01, 0.02, 0.03], rpy: [0.3, -0.7, 1.1]}
      - {shape: {capsule: {radius: 4 mm, length: 5 cm}}, rpy: [1, 90 deg, 0.2]}
  'a "quoted\" link': {parts: [con]}
  a__quoted___link: {shape: {box: [0.3 mm, 0.2 mm, 0.5 mm]}, rpy: [0.4, 0.5, 0.6]}
  joints:
    inertial: {mass: 10 g, center_of_mass: [0, 0, 0], rpy: [0.1, 0.2, 0.3], inertia: {ixx: 1e-6, iyy: 2e-6, izz: 3e-6}}
  007: {}
  weight: {shape: {cylinder: {radius: 5 mm, length: 2 cm}}}
joints:
  "--> pivot": {type: revolute, parent: 2nd base, child: "плечо & <co>", xyz: [0, 0, 0.2], rpy: [0.2, 90 deg, 0], axis: [1, 2, -3], range: [0.2, 1.5], actuator: {type: position, kp: 1, kv: 0.05, effort: 2}}
  slide: {type: prismatic, parent: "плечо & <co>", child: 'a "quoted\" link', xyz: [0.1, 0, 0], axis: -x, range: [-1 cm, 2 cm], damping: 1}
  world_joint: {type: continuous, parent: 'a "quoted\" link', child: a__quoted___link, xyz: [0, 0.1, 0], axis: [-1, 1e-5, 0], armature: 1e-6}
  spin: {type: continuous, parent: "плечо & <co>", child: joints, axis: -z, damping: 1e-4}
  carrier: {type: revolute, parent: 2nd base, child: 007, xyz: [0.3, 0, 0.2], axis: x, range: [-1, 1]}
  bolt: {type: fixed, parent: 007, child: weight, xyz: [0, 0.02, 0], rpy: [0.5, 0, 0]}
frames:
  "tip & <toe>": {link: weight, xyz: [0.01, 0, 0], rpy: [0, -90 deg, 0.4]}
poses:
  "at <rest>": {slide: 1 cm}
