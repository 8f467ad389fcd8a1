//! The biconnected components, or *blocks*, of the free cells that the walker is connected with.
//!
//! With a piece put on some cell, the walker can get from one side of it to another exactly if
//! those two edges are in one block. So one depth-first search answers that for every cell.
//!
//! **Source.** Hopcroft and Tarjan, "Efficient algorithms for graph manipulation" (1973).

use super::floor::{Cell, CellMap, Floor, SIDES};

/// A set of the sides of one cell, with a bit for each.
pub type Sides = u8;

#[inline(always)]
pub fn has_side(sides: Sides, side: usize) -> bool {
    sides >> side & 1 == 1
}

const UNVISITED: u16 = 0;
/// It is above every real order, so a blocked cell never lowers a low point.
const BLOCKED: u16 = u16::MAX;

/// A cell in the tree of the depth-first search.
#[derive(Clone, Copy, Default)]
struct Vertex {
    parent: Cell,
    /// Its *low point*: the least order that an edge from its subtree leads to.
    low: u16,
    /// The block of the edge to its parent, named by the first cell that was entered in it.
    block: Cell,
    /// The cells in its subtree.
    size: u16,
    /// How many of its sides have been tried.
    tried: u8,
}

pub struct Blocks {
    /// When the search came to each cell, from 1.
    order: CellMap<u16>,
    vertices: CellMap<Vertex>,
    visited: Vec<Cell>,
}

/// What a piece on one cell does to the walker, who is next to it.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The sides of the piece that the walker can get to.
    pub sides: Sides,
    /// Into how many regions the piece divides the cells.
    pub regions: u8,
    /// How many cells the walker can get to.
    pub room: u16,
}

impl Blocks {
    pub fn new(floor: &Floor) -> Self {
        let vertices = floor.map(Vertex::default());
        Self { order: floor.map(UNVISITED), vertices, visited: Vec::new() }
    }

    /// Finds the blocks among `pieces`. One that is on `root` counts as lifted off the floor.
    pub fn find(&mut self, floor: &Floor, pieces: &[Cell], root: Cell) {
        self.order.fill(UNVISITED);
        self.order[floor.wall()] = BLOCKED;
        for &cell in pieces {
            self.order[cell] = BLOCKED;
        }
        self.visited.clear();
        self.search_from(floor, root);

        for &cell in &self.visited[1..] {
            let Vertex { parent, low, .. } = self.vertices[cell];
            let begins_a_block = low >= self.order[parent];
            self.vertices[cell].block =
                if begins_a_block { cell } else { self.vertices[parent].block };
        }
    }

    fn search_from(&mut self, floor: &Floor, root: Cell) {
        self.enter(root, root);
        let mut cell = root;
        loop {
            if let Some(next) = self.next_unvisited(floor, cell) {
                self.enter(next, cell);
                cell = next;
            } else if cell == root {
                return;
            } else {
                let child = self.vertices[cell];
                cell = child.parent;
                let parent = &mut self.vertices[cell];
                parent.low = parent.low.min(child.low);
                parent.size += child.size;
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, cell: Cell, parent: Cell) {
        self.visited.push(cell);
        let order = self.visited.len() as u16;
        self.order[cell] = order;
        self.vertices[cell] = Vertex { parent, low: order, block: cell, size: 1, tried: 0 };
    }

    #[inline(always)]
    fn next_unvisited(&mut self, floor: &Floor, cell: Cell) -> Option<Cell> {
        let vertex = &mut self.vertices[cell];
        for &next in &floor.neighbours(cell)[usize::from(vertex.tried)..] {
            vertex.tried += 1;
            if self.order[next] == UNVISITED {
                return Some(next);
            }
            vertex.low = vertex.low.min(self.order[next]);
        }
        None
    }

    /// The free cells that are connected with the root.
    pub fn cells(&self) -> &[Cell] {
        &self.visited
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        !matches!(self.order[cell], UNVISITED | BLOCKED)
    }

    /// The block of the edge between two free cells.
    #[inline(always)]
    fn block(&self, cell: Cell, neighbour: Cell) -> Cell {
        let deeper = if self.order[cell] > self.order[neighbour] { cell } else { neighbour };
        self.vertices[deeper].block
    }

    /// For a piece on `cell`, and the walker on a free cell next to it.
    #[inline]
    pub fn cut(&self, floor: &Floor, cell: Cell, walker: Cell) -> Cut {
        let own_block = self.block(cell, walker);
        let is_root = self.order[cell] == 1;
        let mut sides = 0;
        // The root has no region above it in the search tree. Any other cell has one, and each
        // subtree that begins a block below it is cut off as a further region.
        let mut regions = u8::from(!is_root);
        let mut room_above = self.visited.len() as u16 - 1;
        for side in 0..SIDES {
            let next = floor.neighbours(cell)[side];
            if self.order[next] == BLOCKED {
                continue;
            }
            sides |= Sides::from(self.block(cell, next) == own_block) << side;
            let vertex = self.vertices[next];
            let is_cut_off = vertex.parent == cell && vertex.block == next;
            if is_cut_off {
                regions += 1;
                room_above -= vertex.size;
            }
        }
        // The walker is either in a subtree that is cut off, or with all the cells above.
        let first = self.vertices[own_block];
        let room = if first.parent == cell { first.size } else { room_above };
        Cut { sides, regions, room }
    }
}
