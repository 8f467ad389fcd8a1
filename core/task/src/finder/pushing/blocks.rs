//! The biconnected components, or *blocks*, of the free cells that the walker is connected with.
//!
//! The *walker* is the player who pushes the pieces. With a piece put on some cell, the walker can
//! get from one side of it to another exactly if those two edges are in one block:
//!
//! ```text
//! a b # #     The ring a-b-d-c is one block, and the edges d-e and e-f are one each. With a piece
//! c d e f     on d, the walker can go round from b to c, but not to e.
//! ```
//!
//! [`Blocks::find`] labels all edges in one depth-first search, which numbers the cells in the
//! *order* of their visits. The edge from a parent to its child begins a new block if no edge from
//! the child's subtree leads above the parent. [`Blocks::cut`] then answers for any cell at once.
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
const ROOT_ORDER: u16 = 1;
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
    /// The cells in the order of their visits.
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
        self.label_blocks();
    }

    /// Gives each edge of the search tree its block. A parent is labelled before its children.
    #[inline]
    fn label_blocks(&mut self) {
        for &cell in &self.visited[1..] {
            let Vertex { parent, low, .. } = self.vertices[cell];
            let begins_a_block = low >= self.order[parent];
            self.vertices[cell].block =
                if begins_a_block { cell } else { self.vertices[parent].block };
        }
    }

    /// The depth-first search. It needs no stack, since each vertex has its parent and next side.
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
                // The subtree is done, so its results pass up to the parent.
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

    /// The next child of a cell. The visited neighbours that it passes lower the cell's low point.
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

    /// The block of the edge between two free cells. Any edge is in the same block as the edge from
    /// its deeper end to that end's parent.
    #[inline(always)]
    fn block(&self, cell: Cell, neighbour: Cell) -> Cell {
        let deeper = if self.order[cell] > self.order[neighbour] { cell } else { neighbour };
        self.vertices[deeper].block
    }

    /// For a piece on `cell`, and the walker on a free cell next to it.
    #[inline]
    pub fn cut(&self, floor: &Floor, cell: Cell, walker: Cell) -> Cut {
        let walkers_block = self.block(cell, walker);
        let is_root = self.order[cell] == ROOT_ORDER;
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
            sides |= Sides::from(self.block(cell, next) == walkers_block) << side;
            let vertex = self.vertices[next];
            let is_cut_off = vertex.parent == cell && vertex.block == next;
            if is_cut_off {
                regions += 1;
                room_above -= vertex.size;
            }
        }
        // The walker is either in a subtree that is cut off, or with all the cells above.
        let subtree = self.vertices[walkers_block];
        let room = if subtree.parent == cell { subtree.size } else { room_above };
        Cut { sides, regions, room }
    }
}
