//! A recursive type with only `interpolate` written by hand is visited about once for each node.

use fixed_loop::{Interpolate, blend::Step};
use slotmap::{DefaultKey, SlotMap};
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, VecDeque};

const DEPTH: u32 = 20;

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

/// `chain` makes a container of one node, with so many others nested in it.
fn visits_each_node_about_once<T: Interpolate>(chain: fn(u32) -> T) {
    let holding = Step::new(0.5).holding();
    for (from, to, stale) in
        [(DEPTH, DEPTH, DEPTH), (DEPTH, DEPTH, 0), (0, DEPTH, 0), (DEPTH, 3, 9)]
    {
        let (previous, next) = (chain(from), chain(to));
        let count = |method: &str, run: &dyn Fn(&mut T)| {
            let mut out = chain(stale);
            CALLS.set(0);
            run(&mut out);
            let calls = CALLS.get();
            assert!(
                (1..=DEPTH + 4).contains(&calls),
                "{method}, {from} deep to {to} into {stale}: {calls} calls"
            );
        };
        count("interpolate", &|out| *out = previous.interpolate(&next, 0.5));
        count("interpolate_into", &|out| previous.interpolate_into(&next, 0.5, out));
        count("snapshot", &|out| *out = next.snapshot());
        count("snapshot_into", &|out| next.snapshot_into(out));
        count("interpolate_step", &|out| *out = previous.interpolate_step(&next, holding));
        count("interpolate_step_into", &|out| previous.interpolate_step_into(&next, holding, out));
    }
}

/// `test: Container<Bone> = how to make one from an Option<Bone>;`
macro_rules! bones {
    ($($test:ident $(with $keyed:ident)?: $children:ty = $collect:expr;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Clone)]
            struct Bone(f32, $children);

            impl Interpolate for Bone {
                $(const $keyed: bool = true;)?

                fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                    CALLS.set(CALLS.get() + 1);
                    Self(self.0.interpolate(&next.0, alpha), self.1.interpolate(&next.1, alpha))
                }
            }

            visits_each_node_about_once(|depth| {
                let collect: fn(Option<Bone>) -> $children = $collect;
                (0..=depth).fold(collect(None), |children, _| collect(Some(Bone(1.0, children))))
            });
        }
    )*};
}

#[derive(Interpolate, Clone)]
struct Derived<T>(#[interpolate(each(key = |_| 0))] Vec<T>);

bones! {
    through_a_vec: Vec<Bone> = Vec::from_iter;
    through_a_keyed_vec with KEYED: Vec<Bone> = Vec::from_iter;
    through_a_deque: VecDeque<Bone> = VecDeque::from_iter;
    through_a_keyed_deque with KEYED: VecDeque<Bone> = VecDeque::from_iter;
    through_a_boxed_slice: Box<[Bone]> = Box::from_iter;
    through_a_keyed_boxed_slice with KEYED: Box<[Bone]> = Box::from_iter;
    through_an_option: Option<Box<Bone>> = |bone| bone.map(Box::new);
    through_a_boxed_array: Option<Box<[Bone; 1]>> = |bone| bone.map(|bone| Box::new([bone]));
    through_a_tuple: Vec<(u8, [Bone; 1])> = |bone| Vec::from_iter(bone.map(|bone| (0, [bone])));
    through_a_hash_map: HashMap<u8, Bone> = |bone| (0..).zip(bone).collect();
    through_a_b_tree_map: BTreeMap<u8, Bone> = |bone| (0..).zip(bone).collect();
    through_a_key_function: Derived<Bone> = |bone| Derived(Vec::from_iter(bone));
    through_a_slot_map: SlotMap<DefaultKey, Bone> = |bone| {
        let mut map = SlotMap::new();
        bone.map(|bone| map.insert(bone));
        map
    };
}
