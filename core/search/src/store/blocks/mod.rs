//! The block store: a bit-parallel frontier search, which moves hundreds of states an instruction.
//!
//! **It holds** the last two layers as bitmaps of ranks, or *planes*. Two are enough, since a
//! reversible move leads at most one layer back. To find a solution, it also holds each state's
//! [mark](super::marks).
//!
//! **It needs** reversible moves, and ranks that split into a block and an offset within it, such
//! that each kind of move acts on the two independently ([`Blocks`]). In the Tower of Hanoi, the
//! large discs give the block and the small ones the offset. To find a solution, it needs a list of
//! the goals.
//!
//! **A layer is made** block by block. Each block gathers from the blocks that its moves lead to
//! ([`links`]), by a few masked shifts ([`stencil`]). Since blocks gather and do not scatter,
//! threads never write to the same place.

mod links;
mod mark_planes;
mod plane;
mod stencil;
mod worker;

use std::mem;

use self::links::{Link, Links};
use self::mark_planes::MarkPlanes;
use self::plane::{Layout, Line, Plane, lines_for};
use self::stencil::Stencil;
use self::worker::{Round, Worker, split_into_tasks};
use super::bitmap::Bitmap;
use super::layers::{Layer, Layers, Purpose};
use super::marks::{descend_marks, mark_of};
use crate::model::{Blocks, Halt, Meter};
use crate::runtime::{BudgetVec, MemoryBudget, OutOfMemory, WorkerPool};
use crate::space::{Entry, KeySpace, rank_out_of_range};

/// The memory for `rank_count` ranks, or `u64::MAX` if there are too many blocks to number.
pub fn bytes_needed(blocks: &Blocks, rank_count: u64, solving: bool) -> u64 {
    let block_count = rank_count.div_ceil(blocks.len.into());
    if block_count > u32::MAX.into() {
        return u64::MAX;
    }
    // Two layers. To solve, also two bits of mark, and one bit to find the way back.
    let planes = if solving { 5 } else { 2 };
    let plane_bytes = lines_for(blocks.len) * size_of::<Line>();
    let link_bytes = u64::from(blocks.kinds) * size_of::<Link>() as u64;
    block_count.saturating_mul(planes * plane_bytes as u64 + link_bytes)
}

/// The states of one layer.
struct BlockLayer {
    bits: Plane,
    /// The blocks that hold any of them.
    occupied: Vec<u32>,
}

impl BlockLayer {
    /// A layer of only the state with this rank.
    fn of_one(rank: u64, layout: Layout, memory: &MemoryBudget) -> Result<Self, OutOfMemory> {
        let mut bits = layout.new_plane(memory)?;
        bits.set_bit(layout.position(rank));
        Ok(Self { bits, occupied: vec![layout.block_of(rank)] })
    }
}

/// A breadth-first search over blocks of ranks.
pub struct BlockStore {
    ranks: Box<dyn KeySpace<u64>>,
    rank_count: u64,
    layout: Layout,
    stencil: Stencil,
    links: Links,
    current: BlockLayer,
    previous: BlockLayer,
    /// For each block, whether it holds a state of the current layer.
    is_occupied: BudgetVec<bool>,
    /// Scratch space for [`Self::due_blocks`], which is empty between layers.
    due: Bitmap,
    /// The width of every layer so far.
    counts: BudgetVec<u64>,
    /// The ranks of the goals. A census has none.
    goals: Vec<u64>,
    /// A census has none.
    marks: Option<MarkPlanes>,
    pool: WorkerPool,
    workers: Vec<Worker>,
}

impl BlockStore {
    /// To be solved, the puzzle must list its goals.
    pub fn new(
        ranks: Box<dyn KeySpace<u64>>,
        blocks: &Blocks,
        rank_count: u64,
        purpose: Purpose,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let start = ranks.start();
        let solving = purpose == Purpose::Solve;
        let goals = if solving { ranks.goals().unwrap_or_default() } else { Vec::new() };
        if start >= rank_count || goals.iter().any(|&goal| goal >= rank_count) {
            return Err(rank_out_of_range().into());
        }

        let stencil = Stencil::new(blocks)?;
        let layout = Layout::new(blocks.len, rank_count);
        let memory = meter.memory.clone();
        let marks = if solving { Some(MarkPlanes::new(layout, &memory)?) } else { None };
        let links = Links::new(blocks, layout.block_count, meter)?;
        let workers =
            (0..meter.options.thread_count()).map(|_| Worker::new(layout.block_words, meter));
        Ok(Self {
            ranks,
            rank_count,
            layout,
            stencil,
            links,
            current: BlockLayer::of_one(start, layout, &memory)?,
            previous: BlockLayer { bits: layout.new_plane(&memory)?, occupied: Vec::new() },
            is_occupied: BudgetVec::zeros(&memory, layout.block_count as usize)?,
            due: Bitmap::new(&memory, layout.block_count)?,
            counts: BudgetVec::new(&memory),
            goals,
            marks,
            pool: WorkerPool::default(),
            workers: workers.collect::<Result<_, _>>()?,
        })
    }

    /// In ascending order, the blocks that the next layer may reach, and those of the previous
    /// layer, which it must overwrite. Also brings `is_occupied` up to date.
    fn due_blocks(&mut self) -> Vec<u32> {
        for &block in &self.previous.occupied {
            self.is_occupied[block as usize] = false;
            self.due.insert(block.into());
        }
        for &block in &self.current.occupied {
            self.is_occupied[block as usize] = true;
            for link in self.links.of(block) {
                self.due.insert(link.target.into());
            }
        }
        self.due.drain().map(|block| block as u32).collect()
    }

    /// Makes the next layer in the place of the previous one, and returns its width.
    fn advance(&mut self, meter: &mut Meter) -> Result<u64, Halt> {
        let due = self.due_blocks();
        let tasks = split_into_tasks(&due, &mut self.previous.bits, self.layout.block_words);
        let round = Round {
            stencil: &self.stencil,
            links: &self.links,
            block_words: self.layout.block_words,
            current: &self.current.bits,
            is_occupied: &self.is_occupied,
        };
        let make_blocks = |worker: &mut Worker, task| {
            worker.make_blocks(task, &round);
            Ok(())
        };
        // A thread is worth waking for two tasks or more.
        let busy = (tasks.len() / 2).clamp(1, self.workers.len());
        self.pool.run(|| meter.poll(), &mut self.workers, busy, tasks, make_blocks)?;

        mem::swap(&mut self.current, &mut self.previous);
        self.current.occupied.clear();
        let mut width = 0;
        for worker in &mut self.workers {
            self.current.occupied.append(&mut worker.occupied);
            width += mem::take(&mut worker.found);
        }
        Ok(width)
    }

    fn goals_in_layer(&self) -> Vec<Entry<u64>> {
        let mut found = Vec::new();
        for &goal in &self.goals {
            if self.current.bits.bit(self.layout.position(goal)) == 1 {
                found.push(Entry::new(goal, 0));
            }
        }
        found
    }
}

impl Layers for BlockStore {
    fn next_layer(&mut self, meter: &mut Meter) -> Result<Option<Layer>, Halt> {
        let depth = self.counts.len() as u64;
        let width = if depth == 0 { 1 } else { self.advance(meter)? };
        if width == 0 {
            return Ok(None);
        }
        self.counts.push(width)?;
        if let Some(marks) = &mut self.marks {
            marks.set_all(&self.current.bits, &self.current.occupied, mark_of(depth), meter)?;
        }
        let solution_length = if self.goals_in_layer().is_empty() { None } else { Some(depth) };
        Ok(Some(Layer { width, depth, solution_length }))
    }

    fn counts(&mut self) -> Vec<u64> {
        self.counts.take()
    }

    fn solution(&mut self, length: u64, meter: &mut Meter) -> Result<Vec<u32>, Halt> {
        let goals = self.goals_in_layer();
        let marks = self.marks.as_ref().expect("only a store that solves is asked for a solution");
        descend_marks(&*self.ranks, self.rank_count, &goals, length, meter, |rank| marks.get(rank))
    }
}
