/* bogglectl: reads what people type, asks a daemon, and formats its replies. It never searches. */
#include "client/commands/dispatch.h"

int main(int argc, char **argv)
{
    return dispatch(argc, argv, NULL);
}
