# prog.fit.h is from `ringmaze fit prog.c`.
CPPFLAGS += -include prog.fit.h $(shell pkg-config --cflags ringmaze)
LDLIBS += $(shell pkg-config --libs ringmaze)

prog: prog.o
prog.o: prog.fit.h
