// Two items write one word, and one writes past the end: Oclgrind must notice both.
kernel void collide(uint first, uint end, global int *words) {
  words[0] = get_global_id(0);
  words[100000 * get_global_id(0) + 1] = 1;
}
