/* A library with the C interface of Opal Kelly's FrontPanel. It passes each call on to the
 * simulated board of frontpanel.rs, which outlives the host as a real one does. */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { DEVICE_NOT_OPEN = -8, COMMUNICATION_ERROR = -9, XEM6010_LX45 = 13, XEM6310_LX45 = 21 };

typedef struct {
    int socket;
    uint16_t wires[32];
} Board;

static long call(const Board *board, char what, int endpoint, long length, const void *sent,
                 void *received) {
    const int32_t header[3] = {what, endpoint, length};
    int32_t result;
    if (board->socket < 0) return DEVICE_NOT_OPEN;
    if (send(board->socket, header, sizeof header, 0) != sizeof header ||
        (sent && send(board->socket, sent, length, 0) != length) ||
        recv(board->socket, &result, sizeof result, MSG_WAITALL) != sizeof result ||
        (received && result > 0 && recv(board->socket, received, result, MSG_WAITALL) != result))
        return COMMUNICATION_ERROR;
    return result;
}

void *okFrontPanel_Construct(void) {
    Board *board = calloc(1, sizeof *board);
    if (!board) abort();
    board->socket = -1;
    return board;
}

void okFrontPanel_Destruct(Board *board) {
    if (board->socket >= 0) close(board->socket);
    free(board);
}

/* A board of another model is always first in the list. */
int okFrontPanel_GetDeviceCount(Board *board) { return access("xem6010.socket", F_OK) ? 1 : 2; }

int okFrontPanel_GetDeviceListModel(Board *board, int number) {
    return number == 1 ? XEM6010_LX45 : XEM6310_LX45;
}

void okFrontPanel_GetDeviceListSerial(Board *board, int number, char *serial) {
    strcpy(serial, number == 1 ? "1234567890" : "0000000000");
}

int okFrontPanel_OpenBySerial(Board *board, const char *serial) {
    const struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = "xem6010.socket"};
    if (strcmp(serial, "1234567890") != 0) abort();
    board->socket = socket(AF_UNIX, SOCK_STREAM, 0);
    return connect(board->socket, (const struct sockaddr *)&address, sizeof address)
               ? DEVICE_NOT_OPEN
               : 0;
}

void okFrontPanel_SetTimeout(Board *board, int milliseconds) {}

int okFrontPanel_LoadDefaultPLLConfiguration(Board *board) { return 0; }

int okFrontPanel_ConfigureFPGAFromMemory(Board *board, const unsigned char *data,
                                         unsigned long length) {
    return call(board, 'c', 0, length, data, NULL);
}

int okFrontPanel_IsFrontPanelEnabled(Board *board) { return call(board, 'e', 0, 0, NULL, NULL) > 0; }

void okFrontPanel_UpdateWireOuts(Board *board) {
    call(board, 'u', 0, sizeof board->wires, NULL, board->wires);
}

unsigned long okFrontPanel_GetWireOutValue(const Board *board, int endpoint) {
    return board->wires[endpoint - 0x20];
}

long okFrontPanel_WriteToPipeIn(Board *board, int endpoint, long length,
                                const unsigned char *data) {
    return call(board, 'w', endpoint, length, data, NULL);
}

long okFrontPanel_ReadFromPipeOut(Board *board, int endpoint, long length, unsigned char *data) {
    return call(board, 'r', endpoint, length, NULL, data);
}
