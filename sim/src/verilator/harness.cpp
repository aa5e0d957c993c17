// The main program of every Verilator build. It obeys commands on standard input
// and answers on standard output; process.rs is the other end. Numbers are 64 bits,
// and port values 128, low byte first.

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "Vmodel.h"

namespace {

struct Port {
    const char* name;
    uint64_t bits;
    uint64_t is_input;
    void* value;
    size_t bytes;
};

struct Value {
    uint64_t low;
    uint64_t high;
};

Vmodel* model;
std::vector<Port> ports;
FILE* answers;
bool settled = false;

// The end of the input means that the parent has gone.
void read_bytes(void* into, size_t count) {
    if (count != 0 && fread(into, 1, count, stdin) != count) exit(0);
}

template <typename T> T read_one() {
    T item{};
    read_bytes(&item, sizeof item);
    return item;
}

template <typename T> void answer(const T& item) { fwrite(&item, sizeof item, 1, answers); }

void answer_bytes(const void* bytes, uint64_t count) {
    answer(count);
    if (count != 0) fwrite(bytes, 1, count, answers);
}

const Port& read_port() { return ports.at(read_one<uint64_t>()); }

uint8_t& read_narrow_port() { return *static_cast<uint8_t*>(read_port().value); }

void settle() {
    if (!settled) model->eval();
    settled = true;
}

Value get(const Port& port) {
    settle();
    Value value{};
    memcpy(&value, port.value, std::min(port.bytes, sizeof value));
    return value;
}

void tick(uint8_t& clock) {
    clock = 0;
    model->eval();
    clock = 1;
    model->eval();
    settled = true;
}

void set_port() {
    const Port& port = read_port();
    const auto value = read_one<Value>();
    memcpy(port.value, &value, std::min(port.bytes, sizeof value));
    settled = false;
}

void tick_many() {
    uint8_t& clock = read_narrow_port();
    for (auto cycles = read_one<uint64_t>(); cycles != 0; cycles--) tick(clock);
}

void tick_until() {
    uint8_t& clock = read_narrow_port();
    const Port& port = read_port();
    const auto limit = read_one<uint64_t>();
    const auto wanted = read_one<Value>();
    const auto reached = [&] {
        const Value value = get(port);
        return value.low == wanted.low && value.high == wanted.high;
    };
    uint64_t cycles = 0;
    for (; cycles < limit && !reached(); cycles++) tick(clock);
    answer(cycles);
    answer<uint64_t>(reached());
}

// The same as `pump` in stream.rs.
void pump() {
    uint8_t& clock = read_narrow_port();
    uint8_t& rx_byte = read_narrow_port();
    uint8_t& rx_valid = read_narrow_port();
    const uint8_t& tx_byte = read_narrow_port();
    const uint8_t& tx_valid = read_narrow_port();
    const uint8_t& searching = read_narrow_port();
    const auto limit = read_one<uint64_t>();
    const auto quiet_limit = read_one<uint64_t>();
    auto quiet_cycles = read_one<uint64_t>();
    std::vector<uint8_t> input(read_one<uint64_t>());
    read_bytes(input.data(), input.size());

    std::vector<uint8_t> output;
    uint64_t cycles = 0;
    settle();
    for (; cycles < limit && quiet_cycles < quiet_limit; cycles++) {
        if (tx_valid) output.push_back(tx_byte);
        rx_valid = cycles < input.size();
        rx_byte = rx_valid ? input[cycles] : 0;
        quiet_cycles = tx_valid || searching || rx_valid ? 0 : quiet_cycles + 1;
        tick(clock);
    }
    answer(cycles);
    answer(quiet_cycles);
    answer_bytes(output.data(), output.size());
}

}  // namespace

int main() {
    // Whatever the Verilog prints must not be taken for an answer.
    answers = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    // Else newer Verilators start a pool of threads that nothing would use.
    Verilated::defaultContextp()->threads(1);
    model = new Vmodel;
#define PORT(name, member, bits, is_input) \
    ports.push_back({name, bits, is_input, &model->member, sizeof model->member});
#include "ports.h"

    answer<uint64_t>(ports.size());
    for (const Port& port : ports) {
        answer_bytes(port.name, strlen(port.name));
        answer(port.bits);
        answer(port.is_input);
    }

    for (;;) {
        fflush(answers);
        switch (read_one<char>()) {
            case 's': set_port(); break;
            case 'e': settle(); break;
            case 'g': answer(get(read_port())); break;
            case 't': tick_many(); break;
            case 'u': tick_until(); break;
            case 'p': pump(); break;
            default: return 1;
        }
    }
}
