//! Gives a model one budget of new colliders, which are fitted to its colliders or to its visuals.

use assetbuild_formats::read::{Description, Form, Piece};
use assetbuild_model::{Code, Diagnostic};
use assetbuild_recipe::Budget;

/// How a model's colliders are to be replaced.
#[derive(Clone, Debug)]
pub struct Refit {
    pub budget: Budget,
    pub basis: Basis,
}

/// What the new colliders cover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// The model's colliders, or its visuals if it has none at all.
    Colliders,
    Visuals,
}

/// Makes colliders of the pieces that are to be covered, and of no others.
pub(super) fn choose_pieces(description: &mut Description, basis: Basis) -> Option<Diagnostic> {
    let has_colliders = description.links.iter().flat_map(|link| &link.pieces).any(|piece| piece.is_collider);
    if basis == Basis::Colliders && has_colliders {
        return None;
    }
    let anchors = description.robot.tree().anchors;
    let mut is_body_drawn = vec![false; anchors.len()];
    for (link, &anchor) in description.links.iter().zip(&anchors) {
        is_body_drawn[anchor] |= link.pieces.iter().any(|piece| piece.is_visual);
    }
    let mut emptied = Vec::new();
    for ((details, link), anchor) in description.links.iter_mut().zip(&description.robot.links).zip(anchors) {
        // A body that is not drawn keeps its colliders, so that it does not fall through things.
        if is_body_drawn[anchor] {
            let had_pieces = !details.pieces.is_empty();
            collide_as_drawn(&mut details.pieces);
            if had_pieces && details.pieces.is_empty() {
                emptied.push(format!("`{}`", link.name));
            }
        }
    }
    if emptied.is_empty() {
        return None;
    }
    let message = format!("these links are not drawn, so they lose their colliders: {}", emptied.join(", "));
    Some(Diagnostic::doubt(Code::CollidersLost, message, "fit the new colliders to the old ones, if these are needed"))
}

/// Lets a link's visuals collide in place of its colliders. They get the surface of its largest collider, and a collider
/// that has another surface stays, as it is a pad.
fn collide_as_drawn(pieces: &mut Vec<Piece>) {
    // A mesh is not read yet, and is taken to be larger than any primitive.
    let size = |piece: &&Piece| if let Form::Shape(shape) = &piece.form { shape.longest_side() } else { f64::INFINITY };
    let largest =
        pieces.iter().filter(|piece| piece.is_collider).rev().max_by(|a, b| size(a).total_cmp(&size(b))).cloned();
    for piece in pieces.iter_mut() {
        let is_pad = largest.as_ref().is_some_and(|largest| piece.contact != largest.contact);
        if piece.is_collider && (piece.is_visual || piece.stays_whole || is_pad) {
            continue;
        }
        piece.is_collider = piece.is_visual;
        if let Some(largest) = &largest
            && piece.is_visual
        {
            piece.contact = largest.contact;
            piece.mjcf_attributes = largest.mjcf_attributes.clone();
            piece
                .mjcf_attributes
                .retain(|(attribute, _)| !["name", "type", "size", "mesh"].contains(&attribute.as_str()));
        }
    }
    pieces.retain(|piece| piece.is_visual || piece.is_collider);
}
