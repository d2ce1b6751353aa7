# Two robots as one. Poses of the same name are joined.
version: 1
name: arm_with_gripper
base: fixed
collision: {max_shapes: 56, probe: 8 mm}

instances:
  arm: {recipe: arm.yaml, variant: bare, prefix: ""}
  gripper: {recipe: gripper.yaml, parent: flange} # its names start with gripper_

sensors:
  wrist_load: {type: force_torque, frame: gripper_grasp, noise: {force: 0.1 N, torque: 2 mNm}}

poses:
  home: {gripper_left_knuckle: 25 deg}
