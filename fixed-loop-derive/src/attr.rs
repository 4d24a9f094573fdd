//! Reads `#[derive_name(word, word = value, word(…))]` and checks it against a vocabulary.

use crate::{errors::Errors, spelling};
use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};
use syn::parse::{Parse, Parser};
use syn::{Attribute, LitStr, Meta, Type};

/// The attribute of one derive, and the words that it takes.
pub struct Vocabulary {
    pub attribute: &'static str,
    pub type_words: &'static [Word],
    pub field_words: &'static [Word],
}

/// A word, given by every way to write it: `["snap", "snap = 0.5"]`. Messages quote these.
pub struct Word(pub &'static [&'static str]);

pub const CRATE: Word = Word(&["crate = path::to::fixed_loop"]);
pub const BOUND: Word = Word(&["bound = \"T: Trait\""]);

impl Word {
    fn name(&self) -> &'static str {
        self.0[0].split([' ', '(']).next().unwrap_or_default()
    }

    fn takes(&self, form: Form) -> bool {
        self.0.iter().any(|usage| match usage[self.name().len()..].chars().next() {
            None => form == Form::Bare,
            Some('(') => form == Form::List,
            Some(_) => form == Form::Assigned,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Type,
    Variant,
    Field,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Bare,
    Assigned,
    List,
    Malformed,
}

/// One word as the user wrote it.
pub struct Entry {
    pub name: Ident,
    /// What follows the `=`, or stands in the brackets. Expressions stay as tokens, since
    /// parsing them would take syn's slow-building `full` feature.
    pub value: TokenStream,
    form: Form,
}

impl Entry {
    /// Parses the value, which may be quoted as it is in serde.
    pub fn parse<P: Parser>(
        &self,
        parser: P,
        expected: &str,
        errors: &mut Errors,
    ) -> Option<P::Output> {
        let parsed = match syn::parse2::<LitStr>(self.value.clone()) {
            Ok(quoted) => quoted.parse_with(parser),
            Err(_) => parser.parse2(self.value.clone()),
        };
        parsed
            .map_err(|_| errors.add(&self.value, format!("`{}` takes {expected}", self.name)))
            .ok()
    }

    pub fn parse_type(&self, errors: &mut Errors) -> Option<Type> {
        self.parse(Type::parse, "a type, with a comma before the next attribute", errors)
    }

    /// The value of `word(inner = value)`.
    pub fn inner_value(&self, inner: &str) -> Option<TokenStream> {
        let [tokens] = <[_; 1]>::try_from(split_at_commas(self.value.clone())).ok()?;
        let entry = Entry::new(&tokens)?;
        (entry.name == inner && entry.form == Form::Assigned).then_some(entry.value)
    }

    fn new(tokens: &[TokenTree]) -> Option<Self> {
        let [TokenTree::Ident(name), rest @ ..] = tokens else { return None };
        let (form, value) = match rest {
            [] => (Form::Bare, TokenStream::new()),
            [TokenTree::Group(list)] if list.delimiter() == Delimiter::Parenthesis => {
                (Form::List, list.stream())
            }
            [equals, value @ ..]
                if is_punct(equals, '=')
                    && !value.is_empty()
                    && (takes_type(name) || !assigns(value)) =>
            {
                (Form::Assigned, value.iter().cloned().collect())
            }
            _ => (Form::Malformed, TokenStream::new()),
        };
        Some(Self { name: name.clone(), value, form })
    }
}

impl Vocabulary {
    /// The well-formed entries of `attrs`. The rest become errors.
    pub fn read(&self, attrs: &[Attribute], position: Position, errors: &mut Errors) -> Vec<Entry> {
        let mut entries = Vec::new();
        for attr in attrs.iter().filter(|attr| attr.path().is_ident(self.attribute)) {
            match &attr.meta {
                Meta::List(list) if !list.tokens.is_empty() => {
                    self.read_list(&list.tokens, position, &mut entries, errors);
                }
                _ => {
                    let choices = self.choices(position);
                    errors.add(attr, format!("write `#[{}(…)]` with {choices}", self.attribute));
                }
            }
        }
        entries
    }

    /// The well-formed entries of `word(…)`, which are a field's words again.
    pub fn read_nested(&self, outer: &Entry, errors: &mut Errors) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.read_list(&outer.value, Position::Field, &mut entries, errors);
        entries
    }

    fn read_list(
        &self,
        list: &TokenStream,
        position: Position,
        entries: &mut Vec<Entry>,
        errors: &mut Errors,
    ) {
        for tokens in split_at_commas(list.clone()) {
            match self.check(Entry::new(&tokens), position, entries) {
                Ok(entry) => entries.push(entry),
                Err(message) => errors.add(TokenStream::from_iter(tokens), message),
            }
        }
    }

    fn check(
        &self,
        entry: Option<Entry>,
        position: Position,
        earlier: &[Entry],
    ) -> Result<Entry, String> {
        let entry = entry.ok_or_else(|| format!("expected {}", self.choices(position)))?;
        let name = entry.name.to_string();
        let find = |words: &'static [Word]| words.iter().find(|word| word.name() == name);
        let word = match (find(self.field_words), find(self.type_words), position) {
            (Some(word), _, Position::Field) | (_, Some(word), Position::Type) => word,
            (Some(_), ..) => return Err(format!("`{name}` goes on a field: move it there")),
            (_, Some(_), _) => {
                return Err(format!("`{name}` goes on the type: move it under `#[derive(…)]`"));
            }
            (None, None, _) => {
                let known = self.words(position).iter().map(Word::name);
                return Err(match spelling::nearest(&name, known) {
                    Some(near) => format!("unknown attribute `{name}`: did you mean `{near}`?"),
                    None => {
                        format!("unknown attribute `{name}`: expected {}", self.choices(position))
                    }
                });
            }
        };
        if !word.takes(entry.form) {
            let comma = if entry.form == Form::Malformed {
                ", with a comma before the next attribute"
            } else {
                ""
            };
            Err(format!("write `{}`{comma}", word.0.join("` or `")))
        } else if earlier.iter().any(|other| other.name == entry.name) {
            Err(format!("`{name}` is given twice: remove one"))
        } else {
            Ok(entry)
        }
    }

    fn words(&self, position: Position) -> &'static [Word] {
        if position == Position::Type { self.type_words } else { self.field_words }
    }

    fn choices(&self, position: Position) -> String {
        let names: Vec<_> = self.words(position).iter().map(Word::name).collect();
        let place = if position == Position::Variant { ", on a field" } else { "" };
        format!("one of `{}`{place}", names.join("`, `"))
    }
}

/// The first of `entries`, each of which says how to treat the whole field.
pub fn only_one<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    errors: &mut Errors,
) -> Option<&'a Entry> {
    let mut entries = entries.into_iter();
    let first = entries.next()?;
    for Entry { name, .. } in entries {
        errors.add(name, format!("`{name}` and `{}` can't share a field: keep one", first.name));
    }
    Some(first)
}

/// In a type, every `<` opens a list of arguments.
fn takes_type(word: &Ident) -> bool {
    word == "via" || word == "remote"
}

/// Splits a list, sparing the commas in `path::<A, B>`, `via = Type<A, B>` and `|a, b|`.
fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let mut lists = Vec::new();
    let mut list: Vec<TokenTree> = Vec::new();
    let (mut open_angles, mut in_closure) = (0_usize, false);
    for token in tokens {
        let follows = |marks: &[char]| {
            list.last().is_some_and(|last| marks.iter().any(|&mark| is_punct(last, mark)))
        };
        let in_type = matches!(list.first(), Some(TokenTree::Ident(word)) if takes_type(word));
        match &token {
            // What `macro_rules!` makes of `$attribute:meta`.
            TokenTree::Group(group) if list.is_empty() && group.delimiter() == Delimiter::None => {
                list.extend(group.stream());
                continue;
            }
            _ if is_punct(&token, '|') => in_closure = follows(&['=']),
            _ if is_punct(&token, ',') && open_angles == 0 && !in_closure => {
                lists.push(if list.is_empty() { vec![token] } else { std::mem::take(&mut list) });
                continue;
            }
            _ if is_punct(&token, '<')
                && (open_angles > 0 || in_type || follows(&[':', '=', '.'])) =>
            {
                open_angles += 1
            }
            _ if is_punct(&token, '>') && !follows(&['-']) => {
                open_angles = open_angles.saturating_sub(1)
            }
            _ => {}
        }
        list.push(token);
    }
    lists.extend((!list.is_empty()).then_some(list));
    lists
}

/// Whether a value runs on into the next `word = value`, for want of a comma.
fn assigns(value: &[TokenTree]) -> bool {
    value.windows(2).any(|pair| {
        matches!(pair, [TokenTree::Ident(_), TokenTree::Punct(mark)]
            if mark.as_char() == '=' && mark.spacing() == Spacing::Alone)
    })
}

pub fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}
