more_steps: w
fewer_steps: q
more_frames: s
fewer_frames: a
faster: x
slower: z
hitch: h
