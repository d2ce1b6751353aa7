"""A built model as each engine understands it: bodies, joints, and where things are for given joint positions."""

from dataclasses import dataclass

import mujoco
import numpy as np
import pinocchio
from pxr import Gf, Usd, UsdGeom, UsdPhysics, UsdValidation
from scipy.spatial.transform import Rotation


@dataclass
class Body:
    mass: float
    center: np.ndarray
    tensor: np.ndarray


def matrix(rotation, position):
    return np.block([[rotation, np.reshape(position, (3, 1))], [np.zeros(3), 1]])


def rotation_of(wxyz):
    return Rotation.from_quat(wxyz, scalar_first=True).as_matrix()


class Mjcf:
    def __init__(self, stem):
        self.model = model = mujoco.MjModel.from_xml_path(f"{stem}.xml")
        self.bodies = {}
        for body in map(model.body, range(1, model.nbody)):
            axes = rotation_of(body.iquat)
            self.bodies[body.name] = Body(body.mass[0], body.ipos, axes @ np.diag(body.inertia) @ axes.T)
        joints = [joint for joint in map(model.joint, range(model.njnt)) if len(joint.qpos0) == 1]
        self.ranges = {joint.name: joint.range if joint.limited[0] else None for joint in joints}
        self.efforts = {joint.name: model.jnt_actfrcrange[joint.id, 1] for joint in joints}

    def state(self, positions):
        data = mujoco.MjData(self.model)
        data.qpos[:3] *= self.model.nq == len(positions)  # a floating root goes to the origin
        for name, position in positions.items():
            data.joint(name).qpos = position
        mujoco.mj_forward(self.model, data)
        return data

    def poses(self, positions):
        data = self.state(positions)
        places = [*map(data.body, range(1, self.model.nbody)), *map(data.site, range(self.model.nsite))]
        return {place.name: matrix(place.xmat.reshape(3, 3), place.xpos) for place in places}


class Urdf:
    """Pinocchio joins links across fixed joints, so it is compared by its dynamics and not body by body."""

    def __init__(self, stem):
        self.model = model = pinocchio.buildModelFromUrdf(f"{stem}.urdf")
        self.shapes = [
            pinocchio.buildGeomFromUrdf(model, f"{stem}.urdf", kind, package_dirs=[str(stem.parent)])
            for kind in (pinocchio.COLLISION, pinocchio.VISUAL)
        ]
        self.joints = dict(list(zip(model.names, model.joints, strict=True))[1:])
        limits = np.array([model.lowerPositionLimit, model.upperPositionLimit]).T
        self.ranges = {name: limits[joint.idx_q] if joint.nq == 1 else None for name, joint in self.joints.items()}
        self.efforts = {name: model.upperEffortLimit[joint.idx_v] for name, joint in self.joints.items()}

    def configuration(self, positions):
        step = np.array([positions[name] for name in self.joints])
        return pinocchio.integrate(self.model, pinocchio.neutral(self.model), step)

    def poses(self, positions):
        data = self.model.createData()
        pinocchio.framesForwardKinematics(self.model, data, self.configuration(positions))
        frames = zip(self.model.frames, data.oMf, strict=True)
        return {frame.name: pose.homogeneous for frame, pose in frames if frame.type == pinocchio.BODY}

    def mass_matrix(self, positions):
        return pinocchio.crba(self.model, self.model.createData(), self.configuration(positions)).copy()


def shown_name(prim):
    return prim.GetMetadata("displayName") or prim.GetName()


def usd_rotation(quaternion):
    return np.array(Gf.Matrix3d(Gf.Quatd(quaternion).GetNormalized())).T


class Stage:
    def __init__(self, stem):
        self.stage = Usd.Stage.Open(f"{stem}.usda")
        found = UsdPhysics.UsdPhysicsLoadStageFromPrimRange(self.stage, ["/"])
        self.parsed = [each for _, descriptions in found.values() for each in descriptions]
        self.bodies = {}
        for prim in (self.stage.GetPrimAtPath(body.primPath) for body in self.of_kind("RigidBody")):
            mass = UsdPhysics.MassAPI(prim)
            axes = usd_rotation(mass.GetPrincipalAxesAttr().Get())
            tensor = axes @ np.diag(mass.GetDiagonalInertiaAttr().Get()) @ axes.T
            center = np.array(mass.GetCenterOfMassAttr().Get())
            self.bodies[shown_name(prim)] = Body(mass.GetMassAttr().Get(), center, tensor)
        self.joints = {self.name(j.primPath): j for j in self.of_kind("RevoluteJoint") + self.of_kind("PrismaticJoint")}
        self.ranges = {
            name: np.array([joint.limit.lower, joint.limit.upper]) * self.unit(joint) if joint.limit.enabled else None
            for name, joint in self.joints.items()
        }
        self.efforts = {name: joint.drive.forceLimit * joint.drive.enabled for name, joint in self.joints.items()}

    def complaints(self):
        validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
        return [error.GetMessage() for error in UsdValidation.ValidationContext(validators).Validate(self.stage)]

    def of_kind(self, ending):
        return [each for each in self.parsed if each.type.name.endswith(ending)]

    def name(self, path):
        return shown_name(self.stage.GetPrimAtPath(path))

    @staticmethod
    def unit(joint):
        return np.pi / 180 if joint.type.name == "RevoluteJoint" else 1.0

    def authored_pose(self, path):
        return np.array(UsdGeom.XformCache().GetLocalToWorldTransform(self.stage.GetPrimAtPath(path))).T

    def poses(self, positions):
        bodies = [body.primPath for body in self.of_kind("RigidBody")]
        carriers = {joint.body1: joint for joint in self.of_kind("Joint") if joint.body0 in bodies}

        def pose(body):
            if (joint := carriers.get(body)) is None:
                return np.eye(4)
            motion = np.eye(4)
            if (name := self.name(joint.primPath)) in self.joints:
                step = np.eye(3)["XYZ".index(joint.axis.name)] * positions[name]
                turns = joint.type.name == "RevoluteJoint"
                motion = matrix(Rotation.from_rotvec(step * turns).as_matrix(), step * (not turns))
            parent = matrix(usd_rotation(joint.localPose0Orientation), joint.localPose0Position)
            child = matrix(usd_rotation(joint.localPose1Orientation), joint.localPose1Position)
            return pose(joint.body0) @ parent @ motion @ np.linalg.inv(child)

        poses = {self.name(body): pose(body) for body in bodies}
        for body in bodies:
            frames = (prim for prim in self.stage.GetPrimAtPath(body).GetChildren() if not prim.IsInstance())
            for frame in (prim for prim in frames if prim.GetTypeName() == "Xform"):
                poses[shown_name(frame)] = pose(body) @ np.array(UsdGeom.Xformable(frame).GetLocalTransformation()).T
        return poses
