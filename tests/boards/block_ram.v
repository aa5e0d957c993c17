// The ECP5's block RAM, for which yosys has no model: 1024 rows of two 9-bit bytes, in the
// modes that yosys uses. bitstream.rs puts the numbered pins and parameters in the macros.
module DP16KD (
    input CLKA, CEA, OCEA, WEA, RSTA, CLKB, CEB, OCEB, WEB, RSTB,
    input `CSA, `ADA, `DIA, `CSB, `ADB, `DIB,
    output `DOA, `DOB
);
    parameter DATA_WIDTH_A = 18, DATA_WIDTH_B = 18, GSR = "";
    parameter REGMODE_A = "NOREG", REGMODE_B = "NOREG", CLKAMUX = "CLKA", CLKBMUX = "CLKB";
    parameter WRITEMODE_A = "NORMAL", WRITEMODE_B = "NORMAL", CSDECODE_A = "", CSDECODE_B = "";
    parameter RESETMODE = "SYNC", ASYNC_RESET_RELEASE = "";
    parameter [319:0] `INITVAL_DEFAULTS;

    localparam [20479:0] INITIAL = {`INITVALS};
    reg [17:0] rows[1024];
    initial begin
        for (int row = 0; row < 1024; row++) rows[row] = INITIAL[20 * row +: 18];
        if (CLKAMUX != "CLKA" || CLKBMUX != "CLKB"
            || WRITEMODE_A == "WRITETHROUGH" || WRITEMODE_B == "WRITETHROUGH")
            $fatal(1, "the block RAM's model lacks this mode");
    end
    always @(posedge RSTA or posedge RSTB)
        if (RESETMODE != "SYNC") $fatal(1, "the block RAM's model lacks this reset");

    // Where in its row a word starts. Widths under 9 leave out each byte's top bit.
    function automatic int shift(int width, logic [13:0] address);
        return width >= 18 ? 0 : 9 * address[3] + (width == 9 ? 0 : address[2:0] & -width);
    endfunction

    // From 18 bits up, the low bits of the address enable the bytes.
    function automatic logic [17:0] written(int width, logic [13:0] address, logic [17:0] data);
        logic [17:0] mask = width >= 18 ? {{9{address[1]}}, {9{address[0]}}}
                                        : ((1 << width) - 1) << shift(width, address);
        return rows[address[13:4]] & ~mask | data << shift(width, address) & mask;
    endfunction

    function automatic logic [17:0] read(int width, logic [13:0] address);
        return rows[address[13:4]] >> shift(width, address) & (1 << width) - 1;
    endfunction

    wire [13:0] a = {`ADA}, b = {`ADB};

    // A word that one port reads while the other writes it is undefined, so it is spoiled here.
    localparam WIDEST = DATA_WIDTH_A > DATA_WIDTH_B ? DATA_WIDTH_A : DATA_WIDTH_B;
    localparam WORD_SHIFT = $clog2(WIDEST - WIDEST / 9);
    wire same_word = a >> WORD_SHIFT == b >> WORD_SHIFT;
    wire a_writes = CEA && WEA && (DATA_WIDTH_A < 18 || |a[1:0] || DATA_WIDTH_A == 36 && |a[3:2]);
    wire b_writes = CEB && WEB && (DATA_WIDTH_B < 18 || |b[1:0]);
    wire [17:0] spoil_a = {18{same_word && b_writes}}, spoil_b = {18{same_word && a_writes}};

    reg [17:0] from_a = 0, from_b = 0, low_from_b = 0;
    // At 36 bits, port A only writes and port B only reads, each with the data pins of both.
    wire [17:0] at_a = DATA_WIDTH_B == 36 ? low_from_b : from_a;

    reg [17:0] held_a = 0, held_b = 0;
    always @(posedge CLKA) if (OCEA) held_a <= RSTA ? 0 : at_a;
    always @(posedge CLKB) if (OCEB) held_b <= RSTB ? 0 : from_b;
    assign {`DOA} = REGMODE_A == "OUTREG" ? held_a : at_a;
    assign {`DOB} = REGMODE_B == "OUTREG" ? held_b : from_b;

    always @(posedge CLKA) if (CEA) begin
        if (DATA_WIDTH_A != 36) begin
            from_a <= RSTA ? 0 : read(DATA_WIDTH_A, a) ^ spoil_a;
            if (WEA) rows[a[13:4]] <= written(DATA_WIDTH_A, a, {`DIA});
        end else if (WEA) begin
            rows[{a[13:5], 1'b0}] <= written(18, {a[13:5], 3'b000, a[1:0]}, {`DIA});
            rows[{a[13:5], 1'b1}] <= written(18, {a[13:5], 3'b100, a[3:2]}, {`DIB});
        end
    end

    always @(posedge CLKB) if (CEB) begin
        if (DATA_WIDTH_B != 36) begin
            from_b <= RSTB ? 0 : read(DATA_WIDTH_B, b) ^ spoil_b;
            if (WEB) rows[b[13:4]] <= written(DATA_WIDTH_B, b, {`DIB});
        end else begin
            low_from_b <= RSTB ? 0 : rows[{b[13:5], 1'b0}] ^ spoil_b;
            from_b <= RSTB ? 0 : rows[{b[13:5], 1'b1}] ^ spoil_b;
        end
    end
endmodule
