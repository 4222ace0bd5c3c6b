/* Rewrites the queue when the search is over, to see if the program reads its path from there. */

/* The cell `p`, with `link` in each other field. */
static point linked(point p, int link)
{
    int i;
    for (i = 0; i < FIELDS; i++)
        if (i != orders.row_field && i != orders.col_field)
            p.field[i] = link;
    return p;
}

/* Returns what to give the program in place of the `last` cell: see `Forgery` in mode.rs. */
static point forge(point last, point previous)
{
    const int forgery = orders.as.own.forgery;
    point forged = start;
    int i, link = 1 % SLOTS, onward;
    /* Slot 0 is the last choice, as a link of 0 may end a walk. */
    link = (link + same_cell(QUEUE[link], last)) % SLOTS;
    onward = (link + 1) % SLOTS;
    ROW(forged) = ROW(last);
    COL(forged) = COL(last);
    forged = forgery == NO_LINK ? forged : linked(forged, link);
    for (i = 0; i < SLOTS; i++)
        if (same_cell(QUEUE[i], last))
            QUEUE[i] = forged;
        else
            QUEUE[i] = forgery == LINK_TO_START || i == onward ? start : linked(previous, onward);
    return forged;
}
