# The words of kvlab, in sections by view. Messages are in ICU MessageFormat. docs/translating.md has the rest.

# Every page carries this section in all languages.
language:
  # The language's own name for itself.
  name: English
  noScript: kvlab needs JavaScript and WebAssembly.
  oldBrowser: >-
    This browser cannot run kvlab. It needs Chrome or Edge 111, Firefox 115, Safari 16.4 or a later version, with WebAssembly turned on.
  # The list of articles that `kvlab build` writes.
  contents: Contents
  asRecorded: 'Shown as the author recorded it. kvlab does not implement:'

# By the advice's id. The API and the command line give the English of the engine/… sections too.
engine/advice:
  whole-hash: >-
    {command} read all {count, number} fields while every other client waited. Ask HMGET for the fields that you need, or go through them in portions with HSCAN.
  whole-set: >-
    {command} read all {count, number} members while every other client waited. Ask SISMEMBER about one, or go through them in portions with SSCAN.
  wide-range: >-
    {command} returned {count, number} elements while every other client waited. Read a window at a time.
  intersection: >-
    {command} looked up {count, number} members while every other client waited. Keep the result ready in a key of its own, or count with SINTERCARD, which is cheap only with a LIMIT.
  sparse-intersection: >-
    {command} looked up {count, number} members while every other client waited. Keep the result ready in a key of its own, or go through the smallest set with SSCAN and ask SMISMEMBER about each portion.
  combination: >-
    {command} went through {count, number} members while every other client waited. Keep the result ready in a key of its own, or read the sets in portions with SSCAN.
  all-keys: >-
    {command} went through all {count, number} keys of the database while every other client waited. SCAN does so in portions.
  slow-delete: >-
    {command} freed {count, number} elements while every other client waited. UNLINK leaves that to a background thread.
  list-middle: >-
    {command} went past {count, number} elements. A list is cheap only at its ends: work there, or keep these elements in a sorted set or a hash.
  untrimmed-stream: >-
    XADD has grown this stream to {count, number} entries, and nothing has ever trimmed it. Reading frees none of them; MAXLEN ~ stops the growth by dropping the oldest.
  big-key: >-
    {key} is a big key: {count, number} elements. Reading, deleting or moving it whole holds up every client, and a cluster cannot divide it. Split it into several keys.
  big-value: >-
    {key} is a big key: {count, number} bytes. Reading, deleting or moving it whole holds up every client, and a cluster cannot divide it. Split it into several keys.
  deprecated: '{command} still works, but is deprecated in favour of {replacement}.'

# Why a value changed its encoding.
engine/conversions:
  too-many-entries: '{actual} entries are over {setting} {limit}'
  value-too-long: a value of {actual} bytes is over {setting} {limit}
  too-many-bytes: '{actual} bytes are over the {limit} that {setting} allows'
  shrank: 'it has shrunk to {actual}, within {limit}: half of what {setting} allows'
  not-an-integer: a member is not an integer
  field-ttl: a field has its own time to live
  integer: the value is a 64-bit integer
  short-string: key and value take {actual} bytes, and up to {limit} fit in one allocation
  long-string: key and value take {actual} bytes, over the {limit} that fit in one allocation
  edited-in-place: a string that is changed in place needs a buffer of its own
  replaced: the key was given a new value
  rebuilt: so few members stay, {actual}, that they were moved to a new set
  register-too-large: a register of {actual} is over the {limit} that the sparse form holds
  needed-by-command: the command works on the full form only
  short-value: the value takes {actual} bytes, and up to {limit} fit in one allocation with its header
  long-value: the value takes {actual} bytes, over the {limit} that fit in one allocation with its header

# What directives print.
engine/reports:
  repeated: '(ran {ran} {ran, plural, one {time} other {times}}) last reply: {reply}'
  repeatFailed: '(ran {ran} {ran, plural, one {time} other {times}}, {errors} failed) first error: {reply}'
  sources:
    nothing: Restarted with nothing on disk
    snapshot: Restarted from the snapshot
    log: Restarted from the log
    replica: The replica took over
  restarted: '{source}: {keys} {keys, plural, one {key} other {keys}}.'
  noneLost: No write was lost.
  lost: 'Lost {count} {count, plural, one {write} other {writes}}:'
  moreLost: and {count} more
  replica: A model of a replica, {lag} ms behind.
  cluster: 'A model of a cluster: one node, all slots.'
  shards: 'A model of a cluster: {count} primaries, with equal ranges of slots.'
  rejoined: The former primary is back, as the replica.
  migrated: 'Slot {slot} has moved from {from} to {to}, with {moved, plural, one {# key} other {# keys}}.'
  migrating: 'Slot {slot} is moving from {from} to {to}: {moved, plural, one {# key} other {# keys}} moved, {left} left.'

ui/console:
  advanced: The clock moved on by {duration}.
  waited: Waited {duration}.
  fresh: A fresh lab.
  disconnected: The client {client} is gone.
  iteration: ' at $i = {count}'
  crashed: 'A teaching model of a power cut. Writes lost: {lost}.'
  failedOver: 'A teaching model of a failover. Writes lost: {lost}.'
  cancelled: Cancelled after {ran} of {times}.
  waits: Waiting, {left}.
  waitsOn: Waiting on {keys}, {left}.
  timeout: '{duration} to the timeout'
  noTimeout: with no timeout
  redirected:
    MOVED: 'MOVED: {from} says that slot {slot} is on {to}.'
    ASK: 'ASK: slot {slot} is moving, and {from} says to try {to}.'
  nodes: '{count, plural, one {# independent server} other {# independent servers}}, from n1 on.'
  node: Commands now go to {node}.
  stopped: '{node} is down.'
  cutOff: '{node} is cut off from the other nodes.'
  healed: All nodes reach each other again.
  skewed: 'The clock of {node} is off by {duration}.'

ui/exercise:
  exercise: Exercise
  given: Given
  answer: Your answer
  firstAttempt: This first attempt is not right yet. Check it to see why, then mend it.
  variables: Each check puts its own values in place of {names}.
  check: Check
  checkHint: Judge the answer in labs of its own (Ctrl+Enter or ⌘Enter)
  stop: Stop
  tryOut: Watch it
  tryOutHint: Start the lab afresh, and send it what is given and your answer, as the first check does
  startAgain: Start again
  bringBack: Bring my answer back
  conditions: What is checked
  marks:
    met: 'Met:'
    unmet: 'Not met:'
  story: What this check sent
  storyKey: '`:answer` stands for your answer.'
  hint: Hint
  solution: Solution
  checking: Checking…
  solved: ✓ Solved
  solvedEarlier: ✓ You have solved this before
  notYet: 'Not yet: {met} of {all} checks passed.'
  changed: The answer has changed since this check.
  failed: 'The check could not finish: {cause}'

ui/key-facts:
  units:
    hash: '{count, plural, one {# field} other {# fields}}'
    list: '{count, plural, one {# element} other {# elements}}'
    set: '{count, plural, one {# member} other {# members}}'
    zset: '{count, plural, one {# member} other {# members}}'
    stream: '{count, plural, one {# entry} other {# entries}}'
  length: length
  memory: Memory, modelled for a 64-bit server

# For translations of :bigkeys and :memkeys. In English they print redis-cli's own report instead.
ui/key-scan:
  longest: '# The longest key of each type. :memkeys ranks them by memory.'
  heaviest: '# The heaviest key of each type by MEMORY USAGE, modelled for a 64-bit server.'
  keys: The database has {count, plural, one {# key} other {# keys}}.
  names: 'Total length of the names: {count, plural, one {# byte} other {# bytes}} ({average} on average)'
  biggest: 'Biggest {type}: {key}, {size}'
  total: >-
    {type}: {count, plural, one {# key} other {# keys}} ({percent}%), {size} in all, {average} on average
  bytes: '{count, plural, one {# byte} other {# bytes}}'
  fields: '{count, plural, one {# field} other {# fields}}'
  entries: '{count, plural, one {# entry} other {# entries}}'
  elements: '{count, plural, one {# element} other {# elements}}'

ui/lanes:
  table: What each client did, in the order of time
  empty: >-
    Each client gets a lane here: what it ran, which key it waits on, which lock it holds. Open another with :client worker.
  time: Time
  states:
    waits: waits
    waitsOn: waits on {keys}
    holds: holds {keys}
    lost: has lost {keys}
  legend:
    waits: blocked
    holds: holds a key that it set with NX
    lost: lost that key early, and may not know
  expired: expired
  dies: dies
  dead: dead
  message: message
  outages:
    :crash: Crash
    :failover: Failover
    :stop: Stop
    :start: Start
    :partition: Partition
    :heal: Healed
    :skew: Clock jump
    :migrate: Slot moves
    :fault: Faults change
  omitted: 'Clients not shown: {count}'
  times: ×{count}
  folded: '{count} more'
  sourceLine: line {line}

ui/moment:
  beginning: An empty lab
  cancelled: Cancelled
  loaded: Loaded {name}

ui/picture:
  views: View
  kinds:
    listpack: Inside the node
    intset: Intset
    table: Hash table
    skiplist: Skiplist
    quicklist: Nodes
    stream: Stream
    string: Memory
    bitmap: Bits
    hyperloglog: Registers
  before: Before
  after: After
  asText: As text
  absent: There is no such key now. This is where it would be among the database’s keys.
  ghost: >-
    Expired, yet still holding {bytes}. No command can see it; it is freed when one touches it, or when the background cycle comes by.
  partial: >-
    The command touched too much to record it all: only the start and the end of its path are lit and counted here.
  bytes: Bytes
  save: Save as SVG
  steps: Steps of the command
  step: Step
  stepOf: Step {step} of {steps}
  result: Result
  play: Play the steps
  pause: Pause the steps
  back: Previous step
  forward: Next step
  zoomIn: Zoom in
  zoomOut: Zoom out
  showAll: Show all of it
  keys: Arrow keys move the picture, plus and minus zoom, and 0 shows all of it.
  begins: '{command} begins.'
  resumes: '{command} is under way. Only its last steps are shown.'
  packed: >-
    {count, plural, one {# element lies} other {# elements lie}} in one block, but the value has outgrown this form.
  intoBuckets: >-
    Each is copied into an entry of its own, and its hash picks its bucket. The table now has {size, plural, one {# bucket} other {# buckets}}.
  later: '{count, plural, one {# more element} other {# more elements}} came afterwards.'
  intoTowers: Each is copied into a node of its own, with a height that is picked at random.

ui/picture-bitmap:
  summary: '{bits, plural, one {# bit} other {# bits}} in {bytes}.'
  rule: A bitmap is a string read bit by bit. Its size follows the highest offset, not the number of ones.
  place: Bit {bit} is bit {within} of byte {byte}.
  beyond: Bit {bit} is past the end, and reads as 0.
  bit: bit

ui/picture-hyperloglog:
  summary: '{used} of {all} registers in use: about {estimate} distinct.'
  rule: >-
    No element is kept. Its hash picks a register, which remembers the rarest hash it has seen (the longest run of zeros).
  sparse: 'Sparse: runs of empty registers are squeezed, {bytes} in all.'
  dense: 'Dense: 6 bits for every register, {bytes} for good.'
  raised: The last element raised register {index} to {rank}.
  kept: 'The last element offered {rank} to register {index}, which has {held} already: no change.'
  register: register
  all: 'All {count, number} registers'
  steps:
    pick: >-
      The element’s hash picks register {index}. The rest of the hash ends in {zeros, plural, =0 {no zeros} one {# zero} other {# zeros}}, which makes rank {rank}.
    raise: Register {index} held less than {rank}, so it rises to {rank}.
    keep: 'Register {index} holds {rank} or more already: no change.'

ui/picture-packed:
  roles:
    hash: [field, value, TTL]
    zset: [member, score]
    set: [member]
    list: ['']
  noTtl: no TTL
  expired: expired
  end: end
  more: '{count, number} more'
  listpack: A listpack of {entries} in {bytes}.
  listpackRule: >-
    Entries lie end to end in one block, each as tag, data and its own size. There is no index: finding one means walking past the others.
  walked: Touched {count, number} of {total, plural, one {# entry} other {# entries}}.
  wrote: Wrote {count, plural, one {# entry} other {# entries}}.
  cut: Cut out {bytes, plural, one {# byte} other {# bytes}} and closed the gap.
  width: '{bytes, plural, one {# byte} other {# bytes}} each'
  integers: '{count, plural, one {# integer} other {# integers}}'
  intset: An intset of {integers}, {width}.
  intsetRule: 'Integers of one width, sorted, in one block: a lookup halves the range at each step.'
  probe: step {step}
  probed: The binary search took {count, plural, one {# step} other {# steps}}.
  widened: The new integer did not fit, so all were widened.
  size: bytes
  count: count
  each: width
  steps:
    pass: '“{text}” is not the one: walk on.'
    passMany: Walk past {count, plural, one {# more entry} other {# more entries}}, one by one.
    found: '“{text}” matches: found.'
    foundIt: 'This one matches: found.'
    miss: 'The end of the block: there is no such entry.'
    read: Read “{text}”.
    readMany: Read {count, plural, one {# entry} other {# entries, one by one}}.
    insert: Write “{text}”. The block grows, and whatever follows shifts to make room.
    insertMany: Write {count, plural, one {# entry} other {# entries}}.
    replace: Write “{text}” over the old entry.
    less: 'The middle is {text}, which is too small: only the right half is left.'
    greater: 'The middle is {text}, which is too large: only the left half is left.'
    ruledOut: 'Nothing is left: there is no such integer.'
    insertInteger: Write {text} in its place in the order. Larger integers shift right.
    removeInteger: Take it out. Larger integers shift left.

ui/picture-parts:
  entries: '{count, plural, one {# entry} other {# entries}}'
  elements: '{count, plural, one {# element} other {# elements}}'
  nodes: '{count, plural, one {# node} other {# nodes}}'
  bytes: '{count, plural, one {# byte} other {# bytes}}'
  lights:
    skipped: stepped over
    visited: read
    moved: moved
    found: found
    written: written
  removed: removed
  whole: 'the whole: {parts}'

ui/picture-quicklist:
  summary: A quicklist of {elements} in {nodes}.
  rule: >-
    A chain of listpacks of up to {limit} each. Both ends are at hand; the middle is reached node by node.
  node: node
  head: head
  tail: tail
  plain: one large element
  skipped: Stepped over {count, plural, one {# node} other {# nodes}}.
  opened: Worked inside {count, plural, one {# node} other {# nodes}}.
  dropped: Freed {count, plural, one {# node} other {# nodes}}.
  steps:
    skip: 'Node {node} knows how many elements it has, and the index is not among them: step over it.'
    skipMany: Step over {count, plural, one {# more node} other {# more nodes}}, reading only their counts.
    read: Walk along the listpack of node {node}.
    readMany: Walk through {count, plural, one {# node} other {# nodes}}.
    insert: Write {elements} into this node’s listpack.
    replace: Write over an element in this node’s listpack.
    remove: Cut {elements} out of this node’s listpack.
    create: There is no room in a node here, so a new one is linked in.
    split: 'The node cannot take the element, so it splits: a new node gets {elements}.'
    merge: 'Two neighbours fit in one node, so they merge: this one takes {elements}.'
    free: Unlink and free {count, plural, one {# node} other {# nodes}}, with {elements}.

ui/picture-skiplist:
  summary: A skiplist of {nodes} on {levels, plural, one {# level} other {# levels}}.
  rule: >-
    Each level skips about 4 times as many nodes as the one below. A search takes the highest until it would go too far, then drops a level.
  compared: The search read {count, number} of {total, plural, one {# node} other {# nodes}}.
  head: head
  tooFar: too far
  height: levels
  reached: reached on level {level}
  steps:
    search: The search starts at the head, on the highest level.
    right: 'Level {level}: {node} comes before the target, so go right to it.'
    down: 'Level {level}: {node} is not before the target, so drop down.'
    stop: 'Level {level}: {node} is not before the target, and there is no lower level.'
    arrive: The search ends at {node}. The links that it took add up to the rank, {rank, number}.
    arriveGone: This is the node to remove.
    atEnd: '{node}, of rank {rank, number}, is at an end of the list: no search is needed.'
    place: The search ends at the place for the new node.
    pastEnd: The search ends past the last node.
    follow: Follow the bottom link to {node}.
    followMany: Follow the bottom links through {count, plural, one {# node} other {# nodes}}.
    insert: Link {node} in, on {levels, plural, one {# level} other {# levels}}. A node’s height is picked at random.
    score: '{node} now has the score {score}.'
    scoreUnseen: A node gets its new score.
    remove: Unlink {count, plural, one {# node} other {# nodes}} from every level.
    gone: the node to remove

ui/picture-stream:
  summary: A stream of {entries} in {nodes}.
  rule: >-
    Entries are packed into nodes in the order of their ids. A group remembers how far it has read, and what is not acknowledged yet.
  trimRule: Dropping a whole node is cheap, while cutting into one means marking its entries one by one.
  moreNodes: more nodes
  deleted: deleted
  pendingCell: pending
  trimmed: 'trimmed: {entries}, {nodes}'
  exactCut: exact cut
  untrimmed: 'Nothing was trimmed: the stream is within {goal}.'
  stops:
    reached: Trimmed to {goal}.
    whole-node: >-
      With ~ only whole nodes go. The first node has {first}, some of which {goal} must keep, so {left} stay.
    limit: The next node would take this call past its LIMIT, so {left} stay in spite of {goal}.
    references: 'Trimming stopped short of {goal} at entries that are kept for a group: {left} stay.'
  group: Group
  position: has read up to {id}
  lag: '{count, number} to go'
  pending: '{count, number} pending'
  released: Took {count, plural, one {# entry} other {# entries}} off the pending list.
  unowned: nobody’s
  idle: idle
  moreGroups: 'Groups not shown: {count, number}'
  delivered: Delivered {count, plural, one {# entry} other {# entries}}, now pending.
  steps:
    seek: The index of nodes leads to the one that starts at {id}.
    read: Read {entries} in this node.
    insert: Append {id} to the last node.
    remove: Mark {id} as deleted. Its bytes stay until the whole node goes.
    deliver: '{id} is on the pending list of {group} until it is acknowledged.'
    release: '{id} leaves the pending list of {group}.'

ui/picture-string:
  one: One allocation
  object: The key’s allocation
  buffer: The value’s own buffer
  objectHeader: object header
  integerHeader: header with the number
  pointerHeader: header with a pointer ↓
  key: key, padding
  header: header
  value: value
  spare: spare
  shown: bytes {from}–{to}
  rules:
    int: A whole number is kept in the header in place of a pointer, so its digits take no memory.
    embstr: >-
      A short value shares one allocation with its key. Editing it in place moves it to a buffer of its own.
    raw: >-
      The header keeps the length, so STRLEN counts nothing. Growing leaves spare room, so most APPENDs copy only the new bytes.
  outgrew: >-
    Room for {room, plural, one {# byte} other {# bytes}} was too little, so a larger buffer was made.
  steps:
    readBytes: Read {count, plural, one {# byte} other {# bytes}} at offset {at, number}.
    writeBytes: Write {count, plural, one {# byte} other {# bytes}} at offset {at, number}.
    readBits: Read {count, plural, one {# bit} other {# bits}} at offset {at, number}.
    writeBits: Write {count, plural, one {# bit} other {# bits}} at offset {at, number}.
    readInteger: Read the number from the header.
    writeInteger: Write the number into the header.
    found: Bit {at, number} is the first that matches.

ui/picture-table:
  buckets: '{count, plural, one {# bucket} other {# buckets}}'
  names:
    only: Hash table
    keys: The database’s keys
    old: Old table
    new: New table
  bucket: bucket
  empty: empty
  expired: expired
  rule: >-
    A name’s hash picks a bucket, and only that bucket’s short chain is searched, however big the table is.
  wholeRule: >-
    Hashes spread the entries over the buckets. To read them all, a command goes through every bucket, so its work grows with the table.
  rehashRule: >-
    The table is being resized without a pause: each access moves one bucket to the new table, and a lookup tries both.
  scanRule: >-
    The cursor is a bucket’s number, counted up from its left bit: that way a resize between calls loses no entry.
  picked: The hash {hash} leads to bucket {bucket}.
  moved: Moved {count, plural, one {# entry} other {# entries}} to the new table.
  scanned: Read {buckets}.
  cursor: Cursor
  done: 'back at 0: the scan is complete'
  share: '{percent}% of the table done'
  freed: freed
  steps:
    hash: The hash of “{name}” is {hash}. Its last bits pick bucket {bucket}.
    hashBoth: 'The hash of “{name}” is {hash}: bucket {old} of the old table, then bucket {bucket} of the new.'
    compare: '“{name}” is not the one: follow the chain.'
    read: Read “{name}”.
    found: Found “{name}”.
    miss: 'The chain ends: there is no such entry.'
    insert: Link “{name}” in at the front of bucket {bucket}.
    replace: Update the entry of “{name}”.
    remove: Unlink “{name}” from its chain.
    move: 'A step of the rehash: “{name}” moves from bucket {old} to bucket {bucket} of the new table.'
    grow: The table is full. A new one of {buckets} is made beside it, and a rehash begins.
    shrink: The table is mostly empty. A new one of {buckets} is made beside it, and a rehash begins.
    finish: The old table is empty, so it is freed. The rehash is over.
    scan: 'Read bucket {bucket}, which is {bits} in binary: {names}.'
    cursor: Adding 1 at the left bit gives {bits}. The next call starts at cursor {cursor}.
    wrap: 'The cursor comes round to 0: the scan is complete.'

ui/plot:
  seconds: seconds
  minutes: minutes
  table: As a table
  log: log scale
  notLoaded: The plot could not be loaded.

ui/sizes:
  lengths:
    string: '{count, plural, one {# byte} other {# bytes}} in the string'
    hash: '{count, plural, one {# field} other {# fields}} in the hash'
    list: '{count, plural, one {# element} other {# elements}} in the list'
    set: '{count, plural, one {# member} other {# members}} in the set'
    zset: '{count, plural, one {# member} other {# members}} in the sorted set'
    stream: '{count, plural, one {# entry} other {# entries}} in the stream'
  quantities:
    key-length: '{count, plural, one {# element} other {# elements}} in the key'
    keys-given: '{count, plural, one {# key} other {# keys}} given'
    items-given: '{count, plural, one {# item} other {# items}} given'
    keys-in-database: '{count, plural, one {# key} other {# keys}} in the database'
    returned: '{count, plural, one {# element} other {# elements}} returned'
    removed: '{count, plural, one {# element} other {# elements}} removed'
    added: '{count, plural, one {# element} other {# elements}} added'
    skipped: '{count, plural, one {# element} other {# elements}} skipped'
    scanned: '{count, plural, one {# element} other {# elements}} scanned'
    bytes: '{count, plural, one {# byte} other {# bytes}}'
    smallest-input: '{count, plural, one {# element} other {# elements}} in the smallest input'
    total-input: '{count, plural, one {# element} other {# elements}} in all the inputs'
    result-length: '{count, plural, one {# element} other {# elements}} in the result'
    count: '{count, plural, one {# element} other {# elements}} asked for'
    first-input: '{count, plural, one {# element} other {# elements}} in the first input'
    pending: '{count, plural, one {# entry} other {# entries}} not yet acknowledged'
    keys-removed: '{count, plural, one {# key} other {# keys}} removed'
    watched-keys: '{count, plural, one {# key} other {# keys}} watched or waited for'
    clients: '{count, plural, one {# client} other {# clients}}'
    receivers: '{count, plural, one {# subscriber} other {# subscribers}} reached'
    channels: '{count, plural, one {# channel} other {# channels}}'
    patterns: '{count, plural, one {# pattern} other {# patterns}}'
    queued: '{count, plural, one {# command} other {# commands}} in the transaction'
    functions: '{count, plural, one {# function} other {# functions}}'
    scripts: '{count, plural, one {# script} other {# scripts}}'

ui/task-runner:
  running: Running the commands on a scratch lab…
  cancel: Cancel
  cancelled: Cancelled.
  failed: The experiment could not finish.
  again: Start again

ui/timeline:
  reset: Reset
  name: Timeline
  now: now
  wait: Wait {duration}
  flow: Let time flow
  freeze: Freeze time
  noRequests: No requests yet.
  requests: 'The latest requests: {list}.'
  request: '{outcome} at {time}'
  earlier: ← {count} earlier

ui/timeline-lifetime:
  store: Store the key
  send: Send a request
  outcomes:
    served: hit
    denied: miss
  band: key lives
  pastBand: key lived
  absent: There is no key yet.
  lasting: The key has no deadline.
  alive: The key has {left} to live.
  lastMoment: This is the key’s last millisecond.
  gone: 'The key is gone: requests miss.'

ui/timeline-window:
  send: Send a request
  outcomes:
    served: accepted
    denied: refused
    dropped: dropped from the set
  band: '{used} of {limit}'
  room: The window has room for {places} more.
  full: The window is full for another {wait}.
  edge: The window is full until the next millisecond.

ui/ttl:
  expired: expired, not freed

ui/units:
  bytes: [B, KiB, MiB, GiB]
  ms: ms
  s: s
  min: min
  h: h
  d: d
  micros: [µs, ms, s]

ui/verdict:
  empty: Write at least one command.
  too-long: An answer has at most {limit} lines.
  too-many-commands: The answer sends more than {limit} commands.
  line: 'Line {line}: {text}'
  refused: '{name} changes the conditions of the exercise. Solve it with ordinary commands.'
  stalled: this command would wait for ever.
  yourReply: Your last command answered
  reply: '`{input}` answered'
  nothing: nothing
  or: ' or '
  is: '{got}. Expected: {wanted}.'
  unordered: '{got}. Expected, in any order: {wanted}.'
  includes: '{got}. It must include {wanted}.'
  excludes: '{got}. It must not include {wanted}.'
  count: Values in the reply
  work: Work, in entries and nodes handled
  peak: Work of the costliest command, in entries and nodes
  commands: Commands sent
  memory: Bytes that all keys take
  atMost: at most {most}
  atLeast: at least {least}
  between: from {least} to {most}
  died: Your client died after line {line}.

widget/course:
  fault: This example cannot be shown.
  # The playground's panes, as lessons name them in bold.
  panes:
    keys: Keys
    clock: Clock
    lanes: Clients
    nodes: Nodes
    picture: Last command
  inPlayground: Open this lesson in the playground
  replay: Replay it in a lab, with keys and lanes

widget/example:
  example: Live example
  script: Commands
  output: Replies
  run: Run
  stop: Stop
  reset: Reset
  resetHint: Delete every key, and bring back the original commands
  edit: Edit
  playground: Open in the playground
  noPlayground: This site has no copy of the playground.
  loading: Loading the engine…
  running: Running…
  progress: '{done, number} of {total, number}'
  stopped: Stopped. What had run is not undone.
  empty: There is no command to run.
  edited: The replies are from before the edit.
  stale: 'These replies are out of date: an example above has changed or run since.'
  waiting: A client is still blocked. An example below, or the clock, can free it.
  clockMoved: The clock had been moved by {duration}, so the replies may differ from the text.
  notFetched: This part of the page could not be loaded. Check the connection, and reload the page.
  occasions:
    first: ''
    again: Run again, on the keys as they were left.
    caught-up: The examples above ran first.
    started-over: An example above has changed, so all ran afresh.
    afresh: Ran afresh, from the first example to this one.
    as-recorded: The keys or the clock had changed, so the lab started afresh to match the text.
    for-later: Ran for an example below.
  notLoaded: The engine could not be loaded. Run tries again.
  died: The engine has stopped, and its keys are lost. Run starts it again.
  complexity: Complexity
  encoding: Encoding
  warning: Warning
  consoleWord: This word works only in a terminal, such as the playground’s.
  moreLines: … {count, plural, one {# more line} other {# more lines}}
  moreReplies: … {count, plural, one {# reply} other {# replies}} not shown
  recorded: As the author recorded it. kvlab does not implement {name}.
  followsTimeline: This ran after what you did on the timeline, so the replies may differ from the text. Reset undoes that.

widget/panels:
  clock: Clock
  next: Next event
  keys: Keys
  columns: [Key, Type, Encoding, Size, Memory, TTL]
  noKeys: No keys.
  moreKeys: and {count, number} more
  gone: gone
  play: Play
  pause: Pause
  lanes: Clients
  noLanes: Run the example to see what each client does.
  picture: Inside
  notLoaded: The picture could not be loaded.
  noPicture: Run the example to see how its key is stored.
  frozen: no longer updated
  nodes: Nodes
  noNodes: Run the example to see the nodes.

page/app:
  server: Server version
  serverHint: The server whose commands, errors and encodings the lab has
  regions:
    lessons: Lessons
    editor: Editor
    terminal: Terminal
    keys: Keys
    command: Last command
  panes: Panes
  dividers:
    left: Width of the left column
    workbench: Split between the editor and the terminal
    insight: Split of the right column
  clock: Clock
  reset: Reset
  resetHint: Start again with an empty lab. One step back in the history undoes it
  language: Language
  languageNotLoaded: '{name} could not be loaded. Check the connection, and reload the page.'
  loading: Loading the engine…
  title: kvlab · see inside Redis
  tagline: a Redis playground
  home: Open the demo
  destinations: Sections
  course: Course
  console: Console
  dump: Open a dump
  more: More controls
  headline: See inside Redis
  pitch: >-
    Type a command, and this in-browser model of Redis shows how the key is stored, what the command costs and when the key expires.
  suggest: Things to try
  sequels:
    insert: Add a player
    convert: Overfill a hash
    count: Count visitors

page/banners:
  dismiss: Dismiss

page/bigger:
  grows: What grows
  growths:
    hash: hash
    list: list
    set: set
    zset: sorted set
    stream: stream
    string: string
    geo: geo index
    bitmap: bitmap
    hyperloglog: HyperLogLog
    keys: number of keys
  axes:
    hash: N, fields in the hash
    list: N, elements in the list
    set: N, members of the set
    zset: N, members of the sorted set
    stream: N, entries in the stream
    string: N, bytes in the string
    geo: N, places in the index
    bitmap: N, bytes in the bitmap
    hyperloglog: N, distinct elements added
    keys: N, keys in the database
  follows: Its cost grows with N, and every other client waits while it runs.
  levels: Its cost does not keep growing with N.
  at: At N = {size, number}
  costs: work {work, number}, {time}
  work: Work, counted
  workUnit: entries and nodes
  time: Time, an estimate
  timeUnit: on a real server
  oneCall: '{name}, one call'
  wholeWalk: '{name}, whole walk'
  walk: >-
    That is its dearest call. The whole walk still visits everything: {calls, plural, one {# call} other {# calls}}, work {work, number}, {time} in all. But other clients are served between the calls.
  contrasts:
    cursor: ''
    window: It reads one window, not the whole range.
    background: The memory still has to be freed, but another thread does that.
    middle: The same command in the middle of the list, where the walk is longest.
    other: 'It gives a different answer: see whether that is all you need.'
  method: What was run
  scratch: Each point is a real run on a scratch lab, filled anew. Your own keys were not touched.
  filled: '{keys} {several, select, true {each held} other {held}} {contents}.'
  contents:
    hash: N short fields, field:1, field:2 and so on, with numbers as values
    list: N short elements, item:1, item:2 and so on
    set: N short members, member:1, member:2 and so on
    zset: N short members with the scores 1 to N
    stream: N entries of one field, with the ids 1 to N
    string: a string of N bytes
    geo: N places in a square of one degree, around the command’s point if it has one
    bitmap: N bytes, which is 8N bits
    hyperloglog: a HyperLogLog of N distinct elements
    integers: N integers
    scores: N short members, a tenth of them with a score in your range
    lex: N members of equal score, their first letters spread from a to z
  database: The database held N keys with short values.
  overlap: Half of the elements were common to all the keys.
  planted: 'Among them, in the middle: {names}.'
  group: The group {name} had read nothing yet.
  pending: The group {name} had read every entry and acknowledged none.
  scaled: An argument in ‹ › stands in for yours, and moves with N.
  settings: 'With your settings: {list}.'
  converts: At N = {size, number} the command itself converts the key, and pays for that once.
  removed: >-
    At the largest size it removed {removed, number} elements, and that is the cost. A key that is trimmed at every write has few to lose each time.
  failed: 'At N = {size, number} there is no point, because the answer was:'
  stops: 'N stops at {size, number}: {why}.'
  limits:
    many-keys: so many bigger keys would take too much memory
    quadratic: this command needs memory for N × N cells
    long-listpack: your settings keep the key in its compact encoding, which takes too long to fill further

page/choosing:
  task: Task
  tasks:
    object: Store an object
    uniques: Count unique visitors
    layout: Keep many small values
  sizes:
    object: Users
    uniques: Visitors
    layout: Values
  leads:
    object: A JSON string travels whole, even for one field. A hash reads and changes a field by itself.
    uniques: >-
      A set remembers everybody, a bitmap spends a bit on each id, and a HyperLogLog only estimates how many.
    layout: >-
      Each key has an overhead, and so has each field of a big hash. Small hashes are packed, and avoid both.
  ways:
    json: JSON string
    hash: Hash
    set: Set
    bitmap: Bitmap
    hyperloglog: HyperLogLog
    keys: A key for each
    bigHash: One big hash
    smallHashes: Hashes of 100 fields
  catches:
    json: A change takes two round trips, and another client may write between them.
    hash: 'Values are flat strings: nothing nests.'
    set: Takes any names, and can list them.
    bitmap: 'Needs small integer ids: its size follows the highest id, not the count.'
    hyperloglog: Cannot tell who came. The count is cached until the sketch changes.
    keys: The simplest, and any key command works on a single value.
    bigHash: 'A big key: reading or deleting it whole stalls the server.'
    smallHashes: 'The client splits the id: 142 is field 42 of items:1.'
  actions:
    readField: Read one field
    changeField: Change one field
    readObject: Read the whole object
    add: Note a returning visitor
    count: Count them
    check: Has this one come?
    readValue: Read one value
    readKey: Read one key whole
  keys: '{keys, plural, one {# key} other {# keys}}'
  usage: MEMORY USAGE of its keys
  growth: Growth of used_memory
  answer: Answer
  exact: exact
  off: off by {share}
  cost: work {work, number} · {time} · {wire} sent
  cannot: It cannot
  filledBy: Filled by
  take: To the editor
  method: >-
    Each way ran on a scratch lab of its own. Work is counted, and times (≈) are estimates. Bytes sent are the request and its reply. Memory is modelled on a 64-bit server; used_memory also counts the table of keys.

page/choosing-guide:
  title: Which structure?
  hint: Press a command to measure it as its key grows.
  columns: [You need, Take, Stays cheap, Grows with the key]
  needs:
    string: A value that is read whole, or a counter
    hash: A record whose fields change separately
    list: Items taken from the ends, in order
    set: To know whether something is in a group
    zset: Items kept in order of a number
    bitmap: A yes or no for each of many numbered things
    hyperloglog: Roughly how many different things there were
    stream: A log that several readers work through

page/clock:
  time: Lab time
  play: Play
  pause: Pause
  speed: Speed
  next: Next event
  paused: Clock paused.
  endOfTime: The clock cannot go past the year 9999.
  events:
    expiry: 'In {wait}: a TTL ends in {key}'
    field-expiry: 'In {wait}: the TTL of a field ends in {key}'
    field-collection: 'In {wait}: active expiry frees a field of {key}'
    snapshot: 'In {wait}: a snapshot is saved'
    flush: 'In {wait}: the log reaches the disk'
    replication: 'In {wait}: a change reaches the replica'
    collection: 'In {wait}: active expiry frees {key}'
    timeout: 'In {wait}: client {client} times out'

page/dock:
  history: History
  undo: Undo
  undoHint: Bring back the work that was just replaced

page/dump-report:
  staysHere: The file does not leave this browser.
  running: Reading the dump…
  failed: The dump could not be read.
  totals: '{keys, plural, one {# key takes} other {# keys take}} {bytes} by MEMORY USAGE, and {used} of used_memory.'
  savedBy: '{writer} saved it at {saved}.'
  savedAt: Times count from {saved}.
  model: Sizes come from a model of {server}, and times are estimates.
  threshold: >-
    {change} saves {saved} in {keys, plural, one {# key} other {# keys}}. {command} on them then takes {after}, not {before}.
  smallHashes: >-
    The {keys, number} strings {prefix} as small hashes save {saved}: make the id a field, and choose its hash by CRC32(id) mod {hashes}. {command} then takes {after}, where GET takes {before}.
  more: '{count, number} more are not shown.'
  alreadyExpired: expired already
  within: within {duration}
  eventually: in the end
  recentlyUsed: under an hour
  atLeast: from {duration}
  titles:
    prefixes: Memory by prefix
    savings: What would save memory
    stalls: Keys that stall the server
    missingTtl: No TTL, unlike their siblings
    biggest: The biggest keys
    types: By type
    encodings: By encoding
    databases: By database
    expiring: Freed over time
    idle: By idle time
    idlest: Idle the longest
    hottest: The hottest keys
    skipped: Keys of types that kvlab lacks
  notes:
    savings: Measured by encoding your values anew, in terms of used_memory. A new threshold reaches the existing keys when the server next loads its dump.
    noSavings: No higher threshold, and no packing of strings into hashes, would save much here.
    stalls: No other client is served while one of these is read whole or deleted. Read them in pages, and delete them with UNLINK.
    missingTtl: These stay for ever. If that is not meant, some code sets them without a TTL.
    expiring: Running totals, if no TTL is renewed.
    hottest: By the server’s LFU counter, which is logarithmic and ends at 255.
    skipped: They are in none of the totals.
  columns:
    prefix: prefix
    key: key
    keys: keys
    withoutTtl: without TTL
    memory: memory
    share: share
    db: db
    type: type
    encoding: encoding
    length: length
    command: read by
    read: takes
    example: such as
    when: when
    idle: idle
    counter: counter

page/editor:
  title: Editor
  script: Script
  placeholder: Type or paste commands, one a line
  run: Run
  runHint: Run the whole script (Ctrl+Enter or ⌘Enter)
  proceedHint: Run the rest of the script (Ctrl+Enter or ⌘Enter)
  step: Step
  stepHint: Run one line, and highlight the next
  selection: Selection
  selectionHint: Run the selected lines, or the cursor’s line (Ctrl+Shift+Enter or ⇧⌘Enter)
  stop: Stop
  open: Open
  openHint: Open a .redis file, or a Markdown file as a lesson
  save: Save
  saveHint: Save the script as a .redis file
  replaced: The editor’s text was replaced.
  bringBack: Bring it back
  dismiss: Dismiss
  plainOnly: Colours and completion could not be loaded. Scripts still run.
  remarks: Replies and remarks, by line
  nextLine: runs next
  complexity: Complexity
  replacedBy: 'Deprecated: use {command}.'
  preview: Preview
  previewHint: These replies come from a scratch copy of the lab. The lab itself has not changed.
  notRun: Run makes it real.
  previewing: Working out the preview…
  goesOn: Stepping goes on from line {line, number}.
  runsAs: runs as
  standsIn: '{client} is blocked, so {standIn} takes its place.'
  recorded: 'As recorded in the transcript:'
  times: ×{count, number}
  calls: '{count, plural, one {# call} other {# calls}}'
  failsAt: fails at line {line, number}
  stopsHere: the preview stops here
  stopped:
    budget: Line {line, number} is over a preview’s work budget. Run has no such budget.
    blocked: Line {line, number} would wait for a client that is blocked in the terminal.
    shutdown: Line {line, number} cannot be previewed.
    slow: A command takes too long to preview. Run will wait for it.
  noPreview:
    tooBig: 'No preview: the lab is over {limit} MB. Run still works.'
    tooLong: 'No preview: the script is over {limit, number} characters. Run still works.'
    unrecorded: 'No preview: the history is full. Run still works.'
    failed: The preview has failed. Run still works.
  explore: Find a race
  exploreHint: Runs the program under many schedules, each in a fresh lab, until a check fails
  runProgramHint: Runs the program in this lab

page/encoding-changes:
  title: Encoding changed
  dismiss: Dismiss

page/experiment-titles:
  bigger: What if it were bigger?
  experiments: Experiments
  notLoaded: Could not be loaded

page/experiments:
  close: Close
  topic: Experiment
  stall: The stall
  choosing: Choosing a structure

page/expiry-summary:
  title: Expiry
  passive: passive
  active: active
  off: off
  explanation: >-
    Passive expiry frees an expired key when a command touches it. Active expiry looks for such keys in the background, every 100 ms.
  turnOff: 'To turn it off:'
  turnOn: 'It is off now. To turn it on:'
  freed:
    passive: freed when a command touched it
    active: freed by active expiry

page/failure-banner:
  notLoaded: The engine could not be loaded.
  restored: >-
    The engine stopped, and has been restored from the history. What was running at the time was cut short.
  cancelled: >-
    The command was cancelled, and has changed nothing. To stop it, the engine starts again and replays the history.
  emptied: The engine stopped while it replayed the history, and has started with an empty lab.
  stopped: The engine has stopped, and could not be started again.
  reload: Reload
  download: Download the history

page/file-buttons:
  exportAll: Export all work
  importAll: Import…

page/file-drop:
  oneFile: 'Nothing was opened: drop one file at a time.'

page/help:
  overview: |-
    Type a Redis command, such as SET greeting hello.
      HELP hset        one command: its syntax and complexity
      HELP @hash       the commands of a group
      HELP @directive  lines for the lab itself, such as :advance 90s
      CLEAR            clears the screen
  groups: Groups
  complexity: Complexity
  group: Group
  replacedBy: 'Deprecated: use {replacement}.'
  unknown: There is no help on {topic}. HELP lists the groups of commands.
  since: Since {release}.
  optionsSince: '{options}: since {release}.'

page/history:
  slider: Position in the history
  earlier: Earlier
  later: Later
  latest: Latest
  place: '{moment} of {length}'
  ahead: going on replaces {count, plural, one {# later moment} other {# later moments}}
  wayBack: a step back returns to your work
  replaying: 'Replaying the history: {percent}%'
  wayOut: Reset stops it
  full: The history is full
  fullHint: What follows is not kept. Reset starts a new one.

# What an Item's name and value are, by the key's type.
page/item-headings:
  string: [offset, bytes]
  hash: [field, value]
  list: [index, element]
  set: [member]
  zset: [member, score]
  stream: [id, fields and values]

# The names of the figures in an Inspection's `layout`.
page/key-layout:
  buckets: buckets
  rehashBuckets: buckets after rehashing
  nodes: nodes
  radixNodes: radix tree nodes
  groups: consumer groups
  levels: levels
  listpackBytes: listpack bytes
  integerBytes: bytes per integer
  spareBytes: spare bytes

page/key-list:
  label: Keys in the database
  fieldTtl: field
  fieldTtlHint: The TTL of the field that expires first
  fieldExpired: a field has expired

page/key-picture:
  key: Key to picture
  enlarge: Larger view
  close: Close
  notLoaded: The picture could not be loaded. Check the connection, and reload the page.

page/key-value:
  value: Value
  close: Close the value
  gone: This key no longer exists.
  expired: expired, not freed
  range: '{first}–{last} of {total}'
  pages:
    first: First page
    previous: Previous page
    next: Next page
    last: Last page

page/keys:
  title: Keys
  filter: Filter keys
  placeholder: text or glob*
  database: Database
  keys: '{count, plural, one {# key} other {# keys}}'
  matched: '{count, number} of {total, number}'
  empty: No keys yet. Each one that a command creates appears here, with its encoding and its memory.
  noMatch: No key fits the filter.
  unsorted: 'Too many to sort: shown in the hash table’s order.'
  ghost: >-
    A struck-out key has expired. Commands no longer see it, but it holds its memory until one of them touches it or active expiry finds it.
  choose: Choose a key to see its value and its structure.
  node: Node

page/last-command:
  title: Last command
  empty: Run a command to see its complexity, and how much work it took this time.
  complexity: Complexity
  sizes: This time
  work: Work
  workDone: '{count, plural, one {# entry or node} other {# entries and nodes}}'
  workHint: 'Entries and nodes that the command visited, moved or freed: counted, not estimated'
  inAll: in all
  hiddenScan: Hidden scan
  walked: >-
    a {encoding} has no index, so it walked {entries, plural, one {# entry} other {# entries}} one by one
  background: >-
    {count, plural, one {# entry or node} other {# entries and nodes}} freed by a background thread
  time: Time
  estimated: (estimated)
  queued: It waits in the transaction, and costs nothing until EXEC.
  tryIt: Try
  nextTime: 'Next time:'
  encoding: Encoding
  error: Error
  more: and {count, number} more
  estimatedHint: An estimate for a real server, from the work that was counted
  preview: Preview
  previewHint: What this line of the editor would do. The lab has not changed.
  reply: Reply

page/lesson-example:
  since: since {release}
  tryIt: Try it
  working: Working…
  work: work
  differs: These replies differ from the recorded ones.
  none: ✓ Done
  caught-up: ✓ Done, after the examples above
  started-over: ✓ Done, from a fresh lab
  partial: Some of its lines have not run.
  see:
    picture: See the picture ›
    clients: See the clients ›
    plots: See the plots ›
    memory: See the memory ›
    cluster: See the cluster ›
    nodes: See the nodes ›

page/lessons:
  title: Lessons
  chooser: Lesson
  previous: Previous lesson
  next: Next lesson
  onward: 'Next: {title}'
  place: lesson {number} of {all}
  restore: Restore the script
  restoreHint: Put this lesson’s own script back in the editor
  unknown: There is no lesson “{id}”. Here is the first one.
  loading: Loading the lesson…
  notLoaded: The lesson’s text could not be loaded. Check the connection, and reload the page.
  reload: Reload
  dismiss: Dismiss
  contents: Contents
  solved: solved
  tally: 'Solved: {solved} of {all}'
  kept: >-
    Your answers and progress are kept in this browser only. An export takes them, and all your work, to another.
  otherAnswers: Your other answers
  useAnswer: Use this answer
  forget: Forget my progress
  confirmForget: Delete your answers to all the exercises, and their marks?
  trouble:
    damaged: Your saved progress is damaged. It has been left as it is, and new progress is not being saved.
    newer: >-
      Your progress was saved by a newer kvlab. It has been left as it is, and new progress is not being saved.
    unavailable: This browser would not save your progress. It lasts until you leave the page.
  download: Download it
  overwrite: Replace it with this visit’s
  openFile: Open a Markdown file…
  fileHint: Any article opens as a lesson, with its redis blocks live. The file stays on your device.
  faultyFile: '{name} was not opened: {cause}.'
  noParser: >-
    {name} was not opened: the Markdown reader could not be loaded. Check the connection, and reload the page.
  freePlay: Free play
  freePlayText:
    - An empty lab with a running clock. Type commands in the terminal, or write a script in the editor.
    - 'Examples from articles run as they are, with their comments and prompts. These lines talk to the lab itself:'
  directives:
    :advance 90s: moves the clock
    :client worker: switches to another client
    :repeat 1000 SADD numbers $i: runs a command many times
    :disconnect worker: kills a client where it stands
    :crash: cuts the power, and lists the writes that were lost
    :replica lag 200ms: attaches a replica that gets the writes late
    :failover: puts that replica in the primary’s place
    :cluster 3: makes a cluster of three nodes
    :fault delay 400ms: makes the server slow, or fail
  freePlayEnd: Drag History to go back. Drop a dump.rdb on the page to look inside it.
  choose: '{all, plural, one {Choose # lesson} other {Choose one of # lessons}}'
  back: 'Previous: {title}'
  ways:
    back: Previous
    onward: Next
  courseEnd: That was the last lesson. Now try a design of your own, in an empty lab.
  about: >-
    From a first SET to a cluster. Each lesson has examples to try, and ends with an exercise. For an empty lab in place of a lesson:
  chapterTally: '{solved} of {all}'
  freePlaySummary: What else the lab can do

page/long-run:
  progress: Progress of the script
  repeat: '{done} of {total}'
  line: line {line}
  running: running for {seconds} s
  cancelling: cancelling…
  cancel: Cancel

page/memory-growth:
  summary: Memory so far
  title: MEMORY USAGE
  modelled: modelled for a 64-bit server
  change: changes of size
  lengths:
    string: length
    hash: fields
    list: elements
    set: members
    zset: members
    stream: entries

page/memory-map:
  title: Memory by key prefix
  close: Close the memory map
  trail: Prefixes opened
  all: All of db{db}
  keys: '{count, plural, one {# key} other {# keys}}'
  rest: all others
  mixed: mixed
  empty: There are no keys here.
  notLoaded: The map could not be loaded. The table has the same figures.
  columns: [Prefix or key, Type, Keys, Memory, Share]
  hint: >-
    Area is MEMORY USAGE, modelled for a 64-bit server. Names are split at : and /. Choose a prefix to look inside it, or a key to see its value.
  used: >-
    The whole server’s used_memory is {used}, with the {startup} of an empty server. It counts what the allocator hands out, while MEMORY USAGE is an estimate for each key, so the keys can add up to more or to less.
  others: 'Other databases hold keys too: {list}.'

page/pressure:
  commands: commands run
  memory: Used memory
  model: a model of used_memory
  hitRate: Hit rate
  lookups: lookups that found their key
  recent: recent
  overall: overall
  noLimit: none
  counts:
    hits: Hits
    misses: Misses
    evicted: Evicted
    expired: Expired
  empty: Used memory and the hit rate are plotted here as commands run. CONFIG SET maxmemory sets a limit.
  noLookups: The hit rate appears once a command reads a key.

page/rdb-file:
  open: Load dump.rdb
  openHint: Open an RDB file, apart from your own work. You can also drop it on the page.
  save: Download dump.rdb
  saveHint: Download all keys as an RDB file, which Redis loads
  loaded: '{name}: {keys, plural, one {# key} other {# keys}} loaded.'
  writer: Written by {writer}.
  libraries: 'Libraries of functions: {count, number}.'
  elsewhere: 'Keys outside db0, which SELECT shows: {count, number}.'
  expiredKeys: 'Left out, as already expired by then: {count, plural, one {# key} other {# keys}}.'
  expiredFields: 'Hash fields that have already expired: {count, number}.'
  clock: The clock stands at the moment that it was saved, {saved}.
  modules: 'Passed over: the data of the modules {names}.'
  skippedKeys: 'Left out, as kvlab lacks their types: {count, plural, one {# key} other {# keys}}, which the report names.'
  tooLarge: '{name} was not loaded into the lab: it holds more than {mib} MiB. Its report covers all of it.'
  unreadable: '{name} could not be read.'
  notUnpacked: '{name} was not loaded: its gzip data is damaged or cut short.'
  died: '{name} was not loaded, and the lab is as it was: the engine stopped while it read the file.'
  refused: '{name} was not loaded, and the lab is as it was: {why}. {place}:'
  place: At byte {offset}
  placeInKey: At byte {offset}, in the key “{key}”
  reasons:
    not-rdb: it is not an RDB file
    version: its version is not supported
    truncated: it is cut short
    corrupt: it is corrupt
    checksum: its checksum is wrong
    module: it holds a module’s type
    unsupported: it holds something that kvlab lacks
    library: a library of functions does not load
    too-large: it holds too much

page/replica-sign:
  replica: Replica
  model: a teaching model
  lag: lag {duration}
  pending: '{count, plural, one {# write} other {# writes}} behind'
  caughtUp: caught up

page/saved-work:
  title: Saved work
  hint: Earlier versions, and the export and import of all your work
  about: Whatever replaces your work leaves the earlier version here.
  empty: Nothing is saved yet.
  link: A shared link
  file: A shared file
  shown: Open now
  latest: Latest
  endings:
    restart: Before a fresh start
    branch: Before going on from an earlier moment
    script: Before the script was changed
    switch: Set aside
    import: Imported
    original: As it was opened
  moments: '{count, plural, one {# moment} other {# moments}}'
  open: Open
  remove: Delete
  confirmRemove: Delete this version for good?
  kept: It is kept in this browser only, for this address.
  mayClear: The browser may clear it after a long absence, or to make room.
  exportHolds: 'An export holds everything, passwords and dumps too: it is for you, not for sharing.'
  close: Close
  demo: Demo

page/script-file:
  tooLarge: '{name} was not opened: it is larger than {limit} MB.'
  notText: '{name} was not opened: it is not UTF-8 text. Save it as UTF-8 and try again.'
  unreadable: '{name} could not be read.'

page/share:
  share: Share
  preparing: Looking for passwords…
  history: 'With the history: every command below, and the position in it'
  overflowed: 'The history is full: what was done after that is not sent.'
  article: With the lesson {name}
  withoutArticle: 'The lesson will not come along, nor will its commands: the work opens in free play.'
  dump: With the file {name} and all its data, {size}
  withoutDump: >-
    The file is not sent: the commands run without its keys, and with stand-ins for their names.
  scriptFile: With the commands from the file {name}
  withoutScriptFile: Its lines are left out of the script and the history.
  password: With the password in {name}
  withoutPassword: 'It is not sent: {standIn} stands in for it.'
  sent: What will be sent
  opensIn: It opens in “{lesson}”.
  script: The editor’s script
  commands: The history
  wholeFile: all of the file {name}
  more: 'More characters that are sent, and not shown here: {count, number}.'
  link: Link
  copy: Copy
  copied: The link is copied.
  notCopied: Copy the link from the field above.
  about: 'The work is inside the link itself: nothing is sent to a server.'
  local: This address works only on this computer. To anyone else, send the file.
  tooLong: This work is too long for a link. Send it as a file.
  download: Download as a file
  open: Open a file…
  close: Close

page/stall:
  lead: >-
    One thread serves everybody. While it works through one big key, even the cheapest GET stands in a queue.
  task: The big hash is
  read: read
  remove: deleted
  size: Fields
  held: >-
    {calls, plural, =1 {One call holds the thread for {longest}.} one {# call, the longest {longest}; {total} in all.} other {# calls, the longest {longest}; {total} in all.}}
  p99: p99 of a GET
  slowest: slowest GET
  peak: longest queue
  thread: thread
  clients: some clients
  chore: busy with {name}
  answered: GET answered
  waiting: GET waits over 1 ms
  queue: The queue, simulated
  queueUnit: GETs waiting
  time: time, ms
  method: What is real here
  real: >-
    The commands really ran, on a scratch lab with a hash of {fields, number} fields. Each one’s time is an estimate made from its counted work; a GET takes {get}.
  simulated: >-
    The queue is a simulation: {rate, number} GETs a second arrive evenly for {duration} and are served in order. A cursor’s next call comes {roundTrip} after the last reply. Latencies leave out the network.
  percentile: >-
    99 GETs in 100 are no slower than p99. Over a longer time one stall may vanish from it, but not from the slowest GET.
  background: UNLINK leaves the freeing to another thread, which is not drawn.

page/terminal:
  title: Terminal
  clients: Clients
  newClient: Open another client
  disconnect: Disconnect
  blocked: blocked
  unread: new output
  wayOut: Esc, then Tab leaves the terminal
  inputLabel: Command for {client}
  placeholder: Command
  send: Send
  previous: Previous command
  interrupt: Cancel
  welcome: Type a command, or paste a whole example. HELP shows the rest.
  paused: 'The clock is paused: move it, or type :advance 5s.'
  howToWake: Another client can write there; {touch, select, true {tap Cancel to stop} other {Ctrl+C cancels}}.
  howToCancel: '{touch, select, true {Tap Cancel to stop} other {Ctrl+C cancels}}.'
  repeating: >-
    {done, number} of {total, number} done. {touch, select, true {Tap Cancel to stop} other {Ctrl+C cancels}}.
  running: Running. {touch, select, true {Tap Cancel to stop} other {Ctrl+C cancels}}.
  cancelling: Cancelling…
  queued: waits its turn
  cancelled: Cancelled.
  tooLate: 'Too late to cancel: it had run to its end.'
  nothingToQuit: The lab lives in this page, and stays open.
  warning: Warning
  omitted: … {count, plural, one {# more line} other {# more lines}} not shown
  unlisted: and {count, number} more
  search: search
  searchFailed: no match
  keys: |-
    Keys:
      Tab completes · ↑ ↓ recall · Ctrl+R searches the history
      Ctrl+C cancels, or copies a selection · Ctrl+L clears
      Esc, then Tab leaves the terminal; so does Shift+Tab
  recorded: 'As recorded in the transcript:'
  subscribed: >-
    Reading messages. {touch, select, true {Tap Cancel to leave} other {Ctrl+C leaves}} subscribed mode.
  monitoring: >-
    Showing every command. {touch, select, true {Tap Cancel to leave} other {Ctrl+C leaves}} MONITOR.
  reconnected: The connection was closed, and a new one is open.

page/work:
  visiting: This work was shared with you. Your own is untouched.
  inDump: '{name} is open apart from your own work.'
  untouched: Your own work is untouched.
  asSent: Undo my changes
  back: Back to my work
  link:
    damaged: This link is damaged, perhaps cut short when it was copied. Ask for it again, or for a file.
    newer: This link was made by a newer version of kvlab. Keep it, and open it in an up-to-date copy.
    too-large: 'This link was not opened: it unpacks to more than {mib} MiB. Ask for a file instead.'
    missing: This address names a file that this browser does not have. Open the file itself.
  file:
    damaged: '{name} was not opened: it is damaged, or is not a .kvlab file in UTF-8.'
    newer: '{name} was not opened: it was made by a newer version of kvlab.'
    too-large: '{name} was not opened: it is larger than {mib} MiB.'
  stored:
    damaged: The work that was saved here is damaged.
    newer: The work here was saved by a newer version of kvlab.
    fatal: The work that was saved here cannot be replayed.
  keptAsItIs: It is kept as it is, and new work is saved beside it.
  downloadStored: Download it
  setAside: Set it aside, and save again
  refused: >-
    The browser does not let this page save your work, or a file in it: it will not survive a reload.
  exportAll: Export all work
  rivals:
    outdated: Another tab has gone on with this work.
    tab: Another tab has worked here too. Both versions are kept.
    import: An import brought another version of this work. Both are kept.
  openRival: Open the other version
  imported: '{name} was imported, with its answers and progress. New versions of work: {added, number}.'
  behind: 'In Saved work, beside work that you already had: {count, number}.'
  notImported: '{name} was not imported, and nothing has changed: {why}.'
  imports:
    damaged: it is damaged or cut short, or is not in UTF-8
    newer: it was made by a newer version of kvlab
    too-large: it is larger than {gib} GiB
  notExported: 'Stored records that cannot be read, and are not in the export: {count, number}.'

engine/diagnostics:
  value-as-comment: "''{subject}'' is read as a comment: if it is a value, put it in quotes"
  curly-quotes: 'curly quotes are not quotes to Redis: they become part of the value; use "straight" ones'
  trailing-semicolon: "a command needs no ';' at its end: it becomes part of the last argument"
  quoted-variable: '{subject} is not replaced inside quotes'
  comment-as-value: "''{subject}'' is sent as a value, though it may start a comment: write a comment after ' # ', or the value in quotes"
  backslash-as-value: the \ is sent as a value, since no arguments follow on the next line
  unfinished-line: the text ends with a \, and no line follows it
  command-as-arguments: 'this line is read as more arguments of the command above, though {subject} is a command too: quote the word, or remove the indent'
  indented-command: '{subject} is run as a command, though it is indented under another: quote the word if it is an argument'
  diverted-reply: the command is run, but not what follows its ''{subject}'', which needs a shell
  shell-call: "this redis-cli is not run: it needs a real shell, file or server for ''{subject}''"
  foreign-line: "this line is not run, nor is what it prints: ''{subject}'' is another program's prompt"
  unknown-prompt: "this line is not run: ''{subject}'' is not a prompt that kvlab knows, as '> ' is"
  above-first-prompt: "''{subject}'' and the other text above the first prompt are not run"
  unprompted-command: '{subject} is not run: other lines have a prompt, so a line without one is recorded output'
  unclosed-quote: the quote {subject} is never closed
  text-after-quote: a closing quote must be followed by a space, not by ''{subject}''
  unclosed-heredoc: no line ''{subject}'' ends this text
  bad-count: "''{subject}'' is not a count: it must be a whole number, 1 or more"
  too-many-repeats: '{subject} repeats are over the limit of 10,000,000'
  unknown-directive: there is no directive {subject}; HELP @directive lists them
  directive-arguments: 'this directive is written as: {subject}'
  bad-duration: "''{subject}'' is not a duration: write a number with ms, s, m, h or d, such as 90s or 1h30m"
  bad-client-name: "''{subject}'' cannot name a client: use up to 64 letters, digits and - _ . :"
  unknown-client: no client is called ''{subject}''
  too-many-clients: "''{subject}'' would be one client too many: the limit is 10,000"
  clock-limit: the clock cannot go past the year 9999
  no-replica: 'there is no replica to take over: attach one first, as with :replica lag 200ms'
  other-databases: a cluster has database 0 alone, and database {subject} holds keys or is selected
  waits-for-ever: '{subject} would wait for ever: it has no timeout, and no later line can wake it'
  script-too-long: the script is over the limit of 64 MB
  too-many-words: the line is over the limit of 5,000,000 words
  too-much-output: 'the run stops here: its steps are over the limit of 128 MB'
  out-of-memory: kvlab has no memory for another copy of the data
  resp-cut-off: the RESP is cut off inside this command, which is not run
  resp-header: "the RESP is damaged: ''{subject}'' stands where a count such as *3 or a length such as $5 must; nothing from this command on is run"
  resp-length: 'the RESP is damaged: the value does not have the length {subject}, in bytes; nothing from this command on is run'
  resp-line-ends: the line ends of this RESP seem to have been changed, and with them the value of length {subject}, which spans lines; nothing from this command on is run. Give the original file to kvlab run
  resp-stray-length: "''{subject}'' is the length of a value in RESP, but belongs to no command: the text is damaged or lacks its start, and is not run any further"
  snapshot-as-script: 'this is an RDB snapshot, or an append-only file that begins with one, and not commands: open a snapshot with kvlab run --load FILE; if commands follow it, have a server load the file and SAVE first'
  manifest: 'this is the manifest of an append-only folder, and not commands: give the files that it lists, as with kvlab run --load BASE.rdb INCR.aof'
  unknown-command: there is no command {subject}
  unknown-subcommand: there is no subcommand {subject}
  wrong-arity: 'wrong number of arguments; the syntax is: {subject}'
  not-implemented: '{subject} is a Redis command that kvlab does not implement'
  other-version: '{server} has no {subject}: it came with {since}.'
  denied-command: '{subject} is denied in this lab, as on a managed host.'
  unknown-server: >-
    There is no server {subject}. Choose redis-7.0, redis-7.2, redis-7.4, redis-8.8 or valkey-9.1.
  key-beyond-server: >-
    That server cannot hold the key {subject}: it lacks such deadlines of fields, XNACK or IDMP. Delete the key, or use :reset first.
  unknown-node: 'there is no node {subject}: nodes are n1, n2 and so on, and a replica is "replica" or "n2-replica"'
  bad-node-count: the number of nodes must be from 1 to 16, not {subject}
  layout-is-set: 'nodes can be added, but not removed or turned into another kind: begin again with :reset'
  node-is-stopped: '{subject} is down or cut off: bring it back first, with :start or :heal'
  former-primary-runs: '{subject} is still running, cut off: :heal makes it the replica'
  one-dump-file: the file of --save holds one server, so a lab that keeps it cannot have several primaries
  no-cluster: 'only a cluster has slots: begin with :cluster 3'
  bad-slot: a slot is a number from 0 to 16383, not {subject}
  slot-is-moving: 'that slot is already moving to {subject}: finish that move first'
  migration-failed: 'a key could not be moved, and the slot is left half moved: {subject}'
  bad-fault: >-
    the fault is wrong at {subject}. It takes a delay, or one of error "TEXT", lose-reply, drop, down and silent; and may take command, key, client, node, after and times, each with a value
  too-many-faults: 'a lab holds at most 1,000 faults: remove them with :fault off'
  not-for-clients: '{subject} has a meaning only in a script'

ui/lua:
  title: Inside the script
  line: line {line, number}
  log: log ({level})
  work: work {count, number}
  failed: The script failed at this line.
  moreCalls: … and {count, plural, one {# more call} other {# more calls}}
  moreLog: … and {count, plural, one {# more line} other {# more lines}} of the log

page/views:
  notLoaded: This view could not be loaded. Check the connection, and reload the page.
  label: Views
  names:
    picture: Picture
    clients: Clients
    plots: Plots
    memory: Memory
    report: Report
    cluster: Cluster
    nodes: Nodes
    program: Program
  hints:
    program: What came of the editor’s program
    picture: The structure inside a key, and the command’s path through it
    clients: A lane for each client, with its commands, waits and locks
    plots: Memory and the hit rate, command by command
    memory: A map of memory by key prefix
    report: What takes the memory in the dump, and what would save some
    cluster: The cluster’s nodes, with their slots and keys
    nodes: The servers, and the writes on their way to a replica

page/starters:
  title: Every key has a structure inside
  text: Run a command that names a key, or choose a key, and it is drawn here.
  offer: Or start with one of these.
  samples:
    listpack: A small hash is one block of bytes
    hashtable: A big one becomes a hash table
    skiplist: A big sorted set is a skiplist
    ttl: A key can have a time to live

ui/nodes:
  model: A teaching model.
  about: Each node is a whole server. There is no gossip and no election, so a failover happens only when you ask.
  alone: 'One node holds everything. Try :cluster 3, :nodes 5 or :replica lag 200ms.'
  roles:
    primary: primary
    replica: read-only copy
    former: former primary
  current: you are here
  down: down
  cutOff: cut off
  skew: clock {duration}
  slots: slots {ranges}
  slot: slot {slot}
  keys: Keys
  keyCount: '{count, plural, one {# key} other {# keys}}'
  bytes: Bytes
  biggest: The biggest keys
  lag: lag {duration}
  noLink: no link
  inFlight: '{count, plural, one {# write} other {# writes}} on the way'
  caughtUp: caught up
  moving: 'Slot {slot} is moving from {from} to {to}, with {left, plural, one {# key} other {# keys}} still to go.'
  faults: '{count, plural, one {# fault is} other {# faults are}} in force. :fault off ends them all.'
  lopsided: >-
    One key, {key}, is {share} of all bytes. A key lives on one node, so more nodes cannot spread it.

ui/program:
  program: Program
  run: Run
  stop: Stop
  edit: Edit
  explore: Find a race
  exploreHint: Runs the program under many schedules, each in a fresh lab, until a check fails
  running: Running…
  empty: Write a program in the editor, and press Run or Find a race.
  fault: 'The program could not be run: {cause}'
  ended: The program has ended, and no check failed.
  extent: '{commands, plural, one {# command} other {# commands}} in {ms} ms of the lab’s clock.'
  found: 'Schedule {count} failed. This is the shortest story that was found; its seed is {seed}.'
  clean: 'No failure in {count, plural, one {# schedule} other {# schedules}}. That is no proof: others were not tried.'
  inconclusive: 'Cut short, or ended by a death, and so showing nothing: {count}.'
  atLine: 'Line {line}: {text}'
  failures:
    check: 'check failed: {message}'
    bareCheck: check failed
    loop: a loop runs on and on without letting the clock move
    endless: the program has not ended after the most commands and timers that a run may have
    memory: the program has run out of memory
    stuck: the program awaits something that can never happen
    blocked: '{command} would wait for ever'
  events:
    pause: has stood still for {ms} ms
    death: dies
    lost-reply: loses the reply, and reconnects
    quit: disconnects
  story: What happened
  ms: '{ms} ms'
  line: 'line {line}:'
  omitted: 'Earlier steps: {count}.'
  save: Save as a script
  link: Link to this story
  tooLong: The run is too long to keep step by step.
  alsoTry: 'Also try:'
  incidents:
    deaths: dying workers
    lostReplies: lost replies
    failovers: failovers
  pull: Pull the plug on Redis
  pullHint: Runs it again, with the server down from a third of the way to a half
  plugIn: Run without the outage
  columns:
    name: Measure
    count: Count
    perSecond: Per s
  failed: '{count} failed'
  database: 'Reads of db: {reads}. Writes: {writes}. Its longest queue: {queue}.'
  model: 'Times are modelled: a fixed network and database, and each command’s estimated time.'
  plots:
    seconds: seconds
    milliseconds: milliseconds
    queue: Waiting for db
    calls: calls
    longest: longest queue
    rates: Rates
    perSecond: per second
