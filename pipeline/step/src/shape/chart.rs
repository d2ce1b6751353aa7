//! A surface made ready for one face: where it closes on itself, where it pinches, and where points lie on it.

use std::cell::OnceCell;
use std::f64::consts::{PI, TAU};

use assetbuild_geometry::rounds::{Cylinder, SurfacePoint, cylinder_through};
use assetbuild_geometry::{Bounds, Vec2, Vec3};

use super::freeform::Freeform;
use super::spacing::stations;
use super::{Frame, Spacing, Surface, Tolerance, nearest_turn};

/// Borders of a surface closer than this share of its width there are one, and a border this short is a point.
const TOUCHING: f64 = 1e-4;
const ENDLESS: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// A border of the parameters that is a single point in space.
#[derive(Clone, Copy, Debug)]
pub struct Pole {
    /// The parameter that is constant along it.
    pub axis: usize,
    pub value: f64,
    /// The surface lies toward lower values.
    pub is_upper: bool,
    pub point: Vec3,
    /// Points this near count as on it.
    pub reach: f64,
}

pub struct Chart {
    pub surface: Surface,
    pub domain: [[f64; 2]; 2],
    pub period: [Option<f64>; 2],
    pub poles: Vec<Pole>,
    /// Where a search may start.
    samples: OnceCell<Vec<(Vec2, Vec3)>>,
}

impl Chart {
    pub fn new(mut surface: Surface, boundary: &[Vec3], is_upright: bool) -> Self {
        choose_sheet(&mut surface, boundary);
        let reach = 1e-6 * Bounds::of(boundary.iter().copied()).diagonal();
        let pole = |value: f64, is_upper: bool| Pole {
            axis: 1,
            value,
            is_upper,
            point: surface.point(Vec2::new(0.0, value)),
            reach,
        };
        let (domain, period, poles) = match &surface {
            Surface::Plane(_) => ([ENDLESS; 2], [None; 2], Vec::new()),
            Surface::Cone { slope, .. } if slope.abs() < 1e-9 => ([[0.0, TAU], ENDLESS], [Some(TAU), None], Vec::new()),
            Surface::Cone { radius, slope, .. } => {
                let apex = Pole { reach: 10.0 * reach, ..pole(-radius / slope, *slope < 0.0) };
                ([[0.0, TAU], ENDLESS], [Some(TAU), None], vec![apex])
            }
            Surface::Torus { major, minor, .. } if *major > minor * (1.0 + 1e-6) => {
                ([[0.0, TAU]; 2], [Some(TAU); 2], Vec::new())
            }
            Surface::Torus { major, minor, .. } => {
                let end = libm::acos((-major / minor).clamp(-1.0, 1.0));
                ([[0.0, TAU], [-end, end]], [Some(TAU), None], vec![pole(-end, false), pole(end, true)])
            }
            Surface::Freeform(shape) => {
                let domain = shape.domain(boundary, is_upright);
                let (period, poles) = borders(shape, domain);
                (domain, period, poles)
            }
        };
        Self { surface, domain, period, poles, samples: OnceCell::new() }
    }

    pub fn is_freeform(&self) -> bool {
        matches!(self.surface, Surface::Freeform(_))
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.surface, Surface::Plane(_))
    }

    /// Whether the surface has no free border, so that a loop has a finite region on either side.
    pub fn is_closed(&self) -> bool {
        let has_both_poles = |axis: usize| self.poles.iter().filter(|pole| pole.axis == axis).count() == 2;
        self.period != [None; 2] && (0..2).all(|axis| self.period[axis].is_some() || has_both_poles(axis))
    }

    pub(super) fn wrapped(&self, uv: Vec2) -> Vec2 {
        Vec2::new(self.wrapped_along(0, uv.x), self.wrapped_along(1, uv.y))
    }

    #[inline]
    pub(super) fn wrapped_along(&self, axis: usize, value: f64) -> f64 {
        match self.period[axis] {
            Some(period) => value - period * ((value - self.domain[axis][0]) / period).floor(),
            None => value,
        }
    }

    /// `uv`, moved by whole periods to lie nearest to `target`.
    pub fn near(&self, uv: Vec2, target: Vec2) -> Vec2 {
        let turn =
            |axis: usize| self.period[axis].map_or(uv[axis], |period| nearest_turn(uv[axis], target[axis], period));
        Vec2::new(turn(0), turn(1))
    }

    pub fn point(&self, uv: Vec2) -> Vec3 {
        self.surface.point(self.wrapped(uv))
    }

    /// The cylinder that the surface is, over the box of parameters that holds `corners`, if it is one.
    pub fn cylinder(&self, corners: impl Iterator<Item = Vec2>) -> Option<Cylinder> {
        /// A freeform surface is tried on a grid with so many points on each side.
        const GRID: u32 = 7;
        match &self.surface {
            Surface::Cone { frame, radius, slope: 0.0 } => {
                Some(Cylinder { origin: frame.origin, axis: frame.z, radius: radius.abs(), triangles: Vec::new() })
            }
            Surface::Freeform(freeform) => {
                let range = Bounds::of(corners.map(|uv| uv.extend(0.0)));
                let mut samples = Vec::new();
                for index in 0..GRID * GRID {
                    let shares = (Vec2::new(f64::from(index / GRID), f64::from(index % GRID)) + 0.5) / f64::from(GRID);
                    let uv = range.min.truncate() + range.size().truncate() * shares;
                    let [point, along_u, along_v] = freeform.at(self.wrapped(uv));
                    samples.push(SurfacePoint { point, normal: along_u.cross(along_v).try_normalize()? });
                }
                cylinder_through(&samples)
            }
            _ => None,
        }
    }

    /// The parameters of the nearest point of the surface, and that point. A search that starts from `hint` is
    /// trusted if it ends within `close`.
    pub fn invert(&self, point: Vec3, hint: Option<Vec2>, close: f64) -> (Vec2, Vec3) {
        let foot = point + self.surface.step_onto(point).map_or(Vec3::ZERO, |(step, _)| step);
        let uv = match &self.surface {
            Surface::Plane(frame) => frame.local(point).truncate(),
            Surface::Cone { frame, .. } => {
                let local = frame.local(foot);
                Vec2::new(libm::atan2(local.y, local.x), local.z)
            }
            Surface::Torus { frame, major, .. } => {
                let local = frame.local(point);
                Vec2::new(libm::atan2(local.y, local.x), libm::atan2(local.z, local.truncate().length() - major))
            }
            Surface::Freeform(shape) => return self.search(shape, point, hint, close),
        };
        (uv, foot)
    }

    fn search(&self, shape: &Freeform, point: Vec3, hint: Option<Vec2>, close: f64) -> (Vec2, Vec3) {
        let descend = |start: Vec2| self.descend(shape, point, start, 1e-3 * close, 30);
        let mut best = hint.map(descend);
        let gap = |found: Option<(Vec2, Vec3)>| found.map_or(f64::INFINITY, |(_, foot)| foot.distance(point));
        if gap(best) > close {
            let samples = self.samples.get_or_init(|| self.sample(shape));
            let mut starts: Vec<(f64, Vec2)> =
                samples.iter().map(|&(uv, at)| (at.distance_squared(point), uv)).collect();
            for tried in 0..starts.len().min(6) {
                let nearest =
                    (tried..starts.len()).min_by(|&a, &b| starts[a].0.total_cmp(&starts[b].0)).unwrap_or(tried);
                starts.swap(tried, nearest);
                // A mere tie must not pull a loop across to another stretch of the surface.
                let found = Some(descend(starts[tried].1));
                best = if gap(found) < 0.5 * gap(best) { found } else { best };
                if gap(best) <= close {
                    break;
                }
            }
        }
        best.unwrap_or((Vec2::NAN, Vec3::NAN))
    }

    fn sample(&self, shape: &Freeform) -> Vec<(Vec2, Vec3)> {
        let [us, vs] = [0, 1].map(|axis| {
            let ends = stations(self.domain[axis], &shape.breaks(axis), None, 1, 5);
            ends.windows(2).map(|ends| ends[0].midpoint(ends[1])).collect::<Vec<_>>()
        });
        let stride = (us.len() * vs.len() / 20_000).isqrt() + 1;
        let grid = us.iter().step_by(stride).flat_map(|&u| vs.iter().step_by(stride).map(move |&v| Vec2::new(u, v)));
        grid.map(|uv| (uv, shape.at(uv)[0])).collect()
    }

    /// Gauss-Newton steps toward the nearest point, halved when they overshoot, until one is shorter than `settled`.
    pub(super) fn descend(
        &self,
        shape: &Freeform,
        point: Vec3,
        mut uv: Vec2,
        settled: f64,
        steps: usize,
    ) -> (Vec2, Vec3) {
        let limits = |axis: usize, uv: Vec2| match self.period[axis] {
            Some(period) => [-period / 8.0, period / 8.0],
            None => self.domain[axis].map(|end| end - uv[axis]),
        };
        let [mut at, mut du, mut dv] = shape.at(self.wrapped(uv));
        let mut damping = 1.0;
        for _ in 0..steps {
            let (wanted, cross) = (Vec2::new((point - at).dot(du), (point - at).dot(dv)), du.dot(dv));
            let square = Vec2::new(du.length_squared(), dv.length_squared()) * (1.0 + 1e-12) + 1e-150;
            let limit = |axis: usize, step: f64| step.max(limits(axis, uv)[0]).min(limits(axis, uv)[1]);
            let free = (Vec2::new(square.y, square.x) * wanted - Vec2::new(wanted.y, wanted.x) * cross)
                / (square.x * square.y - cross * cross);
            let mut step = Vec2::new(limit(0, free.x), limit(1, free.y));
            // Where a border stops one parameter, the other does what it can alone.
            if let Some(stopped) = (0..2).find(|&axis| step[axis] != free[axis]) {
                step[1 - stopped] =
                    limit(1 - stopped, (wanted[1 - stopped] - cross * step[stopped]) / square[1 - stopped]);
            }
            step *= damping;
            let motion = du * step.x + dv * step.y;
            if motion.length() < settled {
                return (uv + step, at + motion);
            }
            let next = shape.at(self.wrapped(uv + step));
            if next[0].distance_squared(point) < at.distance_squared(point) {
                (uv, [at, du, dv], damping) = (uv + step, next, 1.0);
            } else {
                damping *= 0.4;
            }
        }
        (uv, at)
    }

    /// From a point near the surface to the surface. `uv` is roughly its place, and `span` how roughly.
    fn step_onto(&self, point: Vec3, uv: Vec2, span: f64) -> Vec3 {
        match &self.surface {
            Surface::Freeform(shape) => self.descend(shape, point, uv, 0.01 * span, 6).1 - point,
            surface => surface.step_onto(point).unwrap_or_default().0,
        }
    }

    /// How far the surface stands from the midpoint of a chord between two of its points. `uv` lies between them.
    pub fn bulge(&self, [from, to]: [Vec3; 2], uv: Vec2) -> Vec3 {
        let middle = from.midpoint(to);
        match &self.surface {
            Surface::Freeform(_) => round_bulge(self.step_onto(middle, uv, from.distance(to)), to - from),
            surface => match surface.step_onto(middle) {
                Some((step, radius)) if matches!(surface, Surface::Cone { .. }) => {
                    step * (1.0 + (0.1 * step.length() / radius).min(0.1))
                }
                step => round_bulge(step.unwrap_or_default().0, to - from),
            },
        }
    }

    /// The cells along u and v over a range of parameters. `size` is that of the face.
    pub fn spacing(&self, range: [[f64; 2]; 2], tolerance: Tolerance, size: f64) -> [Spacing; 2] {
        let length = range.map(|[low, high]| high - low);
        let cells = match &self.surface {
            Surface::Plane(_) => length.map(|length| 0.5 * length / size),
            Surface::Cone { radius, slope, .. } => {
                let widest = range[1].map(|v| (radius + slope * v).abs());
                [length[0] / tolerance.step(widest[0].max(widest[1])), 0.25]
            }
            Surface::Torus { major, minor, .. } => {
                [length[0] / tolerance.step(major.max(0.0) + minor), length[1] / tolerance.step(*minor)]
                    .map(|cells| cells * 1.3)
            }
            Surface::Freeform(shape) => return [0, 1].map(|axis| self.measure(shape, axis, range, tolerance, size)),
        };
        [0, 1].map(|axis| Spacing::even(range[axis], cells[axis]))
    }

    fn measure(&self, shape: &Freeform, axis: usize, range: [[f64; 2]; 2], tolerance: Tolerance, size: f64) -> Spacing {
        let samples = stations(range[axis], &shape.breaks(axis), self.period[axis], 1, 6);
        let mut cells = vec![0.0f64; samples.len() - 1];
        for share in [0.02, 0.35, 0.65, 0.98] {
            let across = range[1 - axis][0] + share * (range[1 - axis][1] - range[1 - axis][0]);
            let point = |t: f64| self.point(if axis == 0 { Vec2::new(t, across) } else { Vec2::new(across, t) });
            let mut from = point(samples[0]);
            for (cells, ends) in cells.iter_mut().zip(samples.windows(2)) {
                let arc = [from, point(ends[0].midpoint(ends[1])), point(ends[1])];
                *cells = cells.max(1.3 * tolerance.for_freeform().cells(arc)).max(from.distance(arc[2]) / size);
                from = arc[2];
            }
        }
        Spacing::measured(&samples, |i| cells[i])
    }
}

/// The bulge of the parabola that encloses as much as the circular arc with the given bulge.
pub fn round_bulge(bulge: Vec3, chord: Vec3) -> Vec3 {
    bulge * (1.0 + (0.8 * bulge.length_squared() / chord.length_squared()).min(0.1))
}

/// Picks the half of a double cone, or the part of a torus that crosses its axis, which the boundary lies on, and
/// turns the poles of a sphere away from it.
fn choose_sheet(surface: &mut Surface, boundary: &[Vec3]) {
    let misfit = |surface: &Surface| -> f64 {
        let some = boundary.iter().step_by(boundary.len() / 16 + 1);
        some.filter_map(|&point| surface.step_onto(point)).map(|(step, _)| step.length()).sum()
    };
    let other = match *surface {
        Surface::Cone { frame, radius, slope } if slope != 0.0 => {
            Surface::Cone { frame, radius: -radius, slope: -slope }
        }
        Surface::Torus { ref mut frame, major: 0.0, .. } => return *frame = clear_axis(frame, boundary),
        Surface::Torus { frame, major, minor } if major < minor => Surface::Torus { frame, major: -major, minor },
        _ => return,
    };
    if misfit(&other) < 0.1 * misfit(surface) {
        *surface = other;
    }
}

/// A frame at the same origin whose axis passes far from all the points.
fn clear_axis(frame: &Frame, points: &[Vec3]) -> Frame {
    let rays: Vec<Vec3> = points.iter().map(|&point| (point - frame.origin).normalize_or_zero()).collect();
    let nearness = |axis: Vec3| rays.iter().map(|ray| ray.dot(axis).abs()).fold(0.0, f64::max);
    let mut best = (nearness(frame.z), frame.z);
    // A Fibonacci spiral over half the sphere.
    for step in 0..48 {
        if best.0 < 0.75 {
            break;
        }
        let height = (f64::from(step) + 0.5) / 48.0;
        let axis =
            frame.spoke(f64::from(step) * PI * (3.0 - 5f64.sqrt())) * (1.0 - height * height).sqrt() + frame.z * height;
        best = if nearness(axis) < best.0 { (nearness(axis), axis) } else { best };
    }
    Frame::new(frame.origin, best.1, frame.x)
}

/// The periods and poles of a free-form surface, found by evaluating its borders, as files' flags are unreliable.
pub(super) fn borders(shape: &Freeform, domain: [[f64; 2]; 2]) -> ([Option<f64>; 2], Vec<Pole>) {
    let (mut period, mut poles) = ([None; 2], Vec::new());
    for axis in 0..2 {
        let ([low, high], [from, to]) = (domain[axis], domain[1 - axis]);
        let line = |t: f64| {
            [0.0, 0.27, 0.5, 0.81, 1.0]
                .map(|share| from + share * (to - from))
                .map(|across| shape.at(if axis == 0 { Vec2::new(t, across) } else { Vec2::new(across, t) })[0])
        };
        let (first, inner, last) = (line(low), line(low + 0.45 * (high - low)), line(high));
        let apart = |a: &[Vec3; 5], b: &[Vec3; 5]| a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
        let reach = TOUCHING * Bounds::of(inner).diagonal();
        for (border, value, is_upper) in [(first, low, false), (last, high, true)] {
            if Bounds::of(border).diagonal() < reach {
                poles.push(Pole { axis, value, is_upper, point: border[2], reach });
            }
        }
        if poles.iter().all(|pole| pole.axis != axis) && apart(&first, &last) < TOUCHING * apart(&first, &inner) {
            period[axis] = Some(high - low);
        }
    }
    (period, poles)
}
