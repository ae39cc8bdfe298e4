//! Removes rules that no shortest derivation needs.

use foldhash::HashSet;

use crate::problem::{Instance, Rewrite};

/// Drops a rule that changes nothing, repeats an earlier one, needs a letter that can never
/// appear, or leaves a letter that can neither stay in the target nor be removed.
pub(crate) fn drop_dead_rules(instance: &mut Instance) {
    let Instance { start, target, rules, .. } = instance;
    let mut seen = HashSet::default();
    let needed: Vec<bool> =
        rules.iter().map(|r| r.left != r.right && seen.insert((&r.left, &r.right))).collect();
    let mut needed = needed.into_iter();
    rules.retain(|_| needed.next() == Some(true));
    keep_reachable(rules, start, |rule| (&rule.left, &rule.right));
    keep_reachable(rules, target, |rule| (&rule.right, &rule.left));
}

/// Keeps the rules whose first side can be spelt with letters derived from `from`.
fn keep_reachable(rules: &mut Vec<Rewrite>, from: &[u8], sides: fn(&Rewrite) -> (&[u8], &[u8])) {
    let mut available = [false; 256];
    from.iter().for_each(|&symbol| available[usize::from(symbol)] = true);
    let applies = |rule: &Rewrite, available: &[bool; 256]| {
        sides(rule).0.iter().all(|&symbol| available[usize::from(symbol)])
    };
    let mut waiting: Vec<&Rewrite> = rules.iter().collect();
    loop {
        let before = available;
        waiting.retain(|rule| {
            let applied = applies(rule, &available);
            if applied {
                sides(rule).1.iter().for_each(|&symbol| available[usize::from(symbol)] = true);
            }
            !applied
        });
        if available == before {
            break;
        }
    }
    rules.retain(|rule| applies(rule, &available));
}
