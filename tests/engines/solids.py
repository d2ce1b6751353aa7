"""Solids that OpenCASCADE models and writes as STEP. Lengths are in millimetres."""

import re

from OCP.BRepAlgoAPI import BRepAlgoAPI_Common, BRepAlgoAPI_Cut, BRepAlgoAPI_Fuse
from OCP.BRepBuilderAPI import BRepBuilderAPI_NurbsConvert, BRepBuilderAPI_Transform
from OCP.BRepCheck import BRepCheck_Analyzer
from OCP.BRepFilletAPI import BRepFilletAPI_MakeFillet
from OCP.BRepGProp import BRepGProp
from OCP.BRepPrimAPI import (
    BRepPrimAPI_MakeBox,
    BRepPrimAPI_MakeCone,
    BRepPrimAPI_MakeCylinder,
    BRepPrimAPI_MakeSphere,
    BRepPrimAPI_MakeTorus,
)
from OCP.gp import gp_Ax1, gp_Ax2, gp_Dir, gp_Pnt, gp_Trsf, gp_Vec
from OCP.GProp import GProp_GProps
from OCP.Interface import Interface_Static
from OCP.Message import Message
from OCP.STEPControl import STEPControl_AsIs, STEPControl_Writer
from OCP.TopAbs import TopAbs_EDGE
from OCP.TopExp import TopExp_Explorer
from OCP.TopoDS import TopoDS, TopoDS_Builder, TopoDS_Compound

Message.DefaultMessenger_s().ChangePrinters().Clear()


def box(low, high):
    return BRepPrimAPI_MakeBox(gp_Pnt(*low), gp_Pnt(*high)).Shape()


def ball(radius, center=(0, 0, 0)):
    return BRepPrimAPI_MakeSphere(gp_Pnt(*center), radius).Shape()


def rod(radius, length, base=(0, 0, 0), axis=(0, 0, 1)):
    return BRepPrimAPI_MakeCylinder(gp_Ax2(gp_Pnt(*base), gp_Dir(*axis)), radius, length).Shape()


def cone(radius, length):
    return BRepPrimAPI_MakeCone(radius, 0, length).Shape()


def ring(major, minor):
    return BRepPrimAPI_MakeTorus(major, minor).Shape()


def cut(first, second):
    return BRepAlgoAPI_Cut(first, second).Shape()


def common(first, second):
    return BRepAlgoAPI_Common(first, second).Shape()


def fuse(first, second):
    return BRepAlgoAPI_Fuse(first, second).Shape()


def together(*shapes):
    compound = TopoDS_Compound()
    TopoDS_Builder().MakeCompound(compound)
    for shape in shapes:
        TopoDS_Builder().Add(compound, shape)
    return compound


def filleted(shape, radius):
    fillet = BRepFilletAPI_MakeFillet(shape)
    edges = TopExp_Explorer(shape, TopAbs_EDGE)
    while edges.More():
        fillet.Add(radius, TopoDS.Edge(edges.Current()))
        edges.Next()
    return fillet.Shape()


def as_splines(shape):
    return BRepBuilderAPI_NurbsConvert(shape, True).Shape()


def moved(shape, axis, angle, shift):
    motion = gp_Trsf()
    motion.SetRotation(gp_Ax1(gp_Pnt(), gp_Dir(*axis)), angle)
    motion.SetTranslationPart(gp_Vec(*shift))
    return BRepBuilderAPI_Transform(shape, motion, True).Shape()


def is_made_right(shape, volume):
    """Whether OpenCASCADE finds its own solid valid, and of about this volume. Now and then a boolean fails."""
    properties = GProp_GProps()
    BRepGProp.VolumeProperties_s(shape, properties, 1e-8)
    return BRepCheck_Analyzer(shape).IsValid() and abs(properties.Mass() / volume - 1) < 1e-3


def step_text(shape, folder, surface_curves=False):
    """The shape as STEP, with one record to a line."""
    writer = STEPControl_Writer()
    Interface_Static.SetIVal_s("write.surfacecurve.mode", int(surface_curves))
    writer.Transfer(shape, STEPControl_AsIs)
    path = folder / "written.step"
    writer.Write(str(path))
    return re.sub(r"\n +", "", path.read_text())


def without_seams(text):
    """The file as CAD programs write it that need no seam on a closed surface."""
    edge_of = dict(re.findall(r"(#\d+) = ORIENTED_EDGE\('',\*,\*,(#\d+)", text))

    def drop(loop):
        uses = loop[1].split(",")
        edges = [edge_of[use] for use in uses]
        return f"EDGE_LOOP('',({','.join(use for use in uses if edges.count(edge_of[use]) == 1)}))"

    return re.sub(r"EDGE_LOOP\('',\(([^)]*)\)\)", drop, text)
