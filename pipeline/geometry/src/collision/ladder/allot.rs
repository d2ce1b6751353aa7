//! Shares a budget of colliders among ladders.

use super::Ladder;

/// A climb of one ladder to a higher rung.
#[derive(Clone, Copy)]
struct Climb {
    to: usize,
    /// The colliders that it takes from the budget, over all copies.
    colliders: usize,
    gain_per_collider: f64,
}

/// The rung to take of each ladder, so that there are at most `budget` colliders. Each ladder has a rung, and comes with
/// the number of links that are alike and share it, so that a robot's legs stay alike. The budget must allow the lowest
/// rungs.
///
/// Each next collider goes where it removes most error. A climb may skip rungs, since a cut often pays only with the next.
pub fn allot(ladders: &[(&Ladder, usize)], budget: usize) -> Vec<usize> {
    let count_at = |&(ladder, copies): &(&Ladder, usize), rung: usize| ladder.rungs[rung].members.len() * copies;
    let tops: Vec<usize> = ladders.iter().map(|(ladder, _)| ladder.rungs.len() - 1).collect();
    if ladders.iter().zip(&tops).map(|(each, &top)| count_at(each, top)).sum::<usize>() <= budget {
        return tops;
    }

    let mut spare = budget.saturating_sub(ladders.iter().map(|each| count_at(each, 0)).sum());
    let mut chosen = vec![0; ladders.len()];
    let mut climbs: Vec<Option<Climb>> = ladders.iter().map(|&each| best_climb(each, 0, spare)).collect();
    loop {
        let mut best: Option<(usize, Climb)> = None;
        for (index, climb) in climbs.iter_mut().enumerate() {
            if climb.is_some_and(|climb| climb.colliders > spare) {
                *climb = best_climb(ladders[index], chosen[index], spare);
            }
            if let Some(climb) = *climb
                && best.is_none_or(|(_, best)| climb.gain_per_collider > best.gain_per_collider)
            {
                best = Some((index, climb));
            }
        }
        let Some((index, climb)) = best else { return chosen };
        spare -= climb.colliders;
        chosen[index] = climb.to;
        climbs[index] = best_climb(ladders[index], climb.to, spare);
    }
}

fn best_climb((ladder, copies): (&Ladder, usize), from: usize, spare: usize) -> Option<Climb> {
    let start = &ladder.rungs[from];
    let mut best: Option<Climb> = None;
    for (to, rung) in ladder.rungs.iter().enumerate().skip(from + 1) {
        let added = rung.members.len() - start.members.len();
        let gain_per_collider = (start.error - rung.error) / added as f64;
        if added * copies <= spare && gain_per_collider > best.map_or(0.0, |best| best.gain_per_collider) {
            best = Some(Climb { to, colliders: added * copies, gain_per_collider });
        }
    }
    best
}
