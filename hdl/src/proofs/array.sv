// The cell array beside a plain record of the board. array.rs adds what the rules say of it.
//
// Every input is free in every cycle. So any pieces may land anywhere, each with any movement.
module statement (
    input clock,
    input [63:0] land, lift,
    input white, black, hole,
    input [13:0] moves, captures,
    input backward, white_moves, white_captures, black_moves, black_captures,
    input [63:0] beacon,
    output wrong
);
    wire solid = white || black || hole;
    wire [63:0] array_reached, array_reaching;
    top array (
        .clock, .land, .lift, .beacon,
        .piece({captures, moves, solid, black, white}),
        .pass({black_captures, black_moves, white_captures,
               white_moves, backward}),
        .reached(array_reached), .reaching(array_reaching)
    );

    wire [63:0] solids;
    for (genvar i = 0; i < 64; i++) begin : on
        reg is_white = 0, is_black = 0, is_solid = 0;
        reg [13:0] its_moves = 0, its_captures = 0;
        always @(posedge clock) begin
            if (land[i]) {its_moves, its_captures} <= {moves, captures};
            if (land[i]) {is_white, is_black, is_solid} <= {white, black, solid};
            if (lift[i]) {is_white, is_black, is_solid} <= 0;
        end
        assign solids[i] = is_solid;
        wire may_move = is_white && white_moves || is_black && black_moves;
        wire may_take = is_white && white_captures || is_black && black_captures;
        wire [13:0] ways = (may_move ? its_moves : 0) | (may_take ? its_captures : 0);
    end

    wire [63:0] reached, reaching;
    `include "rules.vh"

    assign wrong = backward ? array_reaching != (reaching & ~beacon) : array_reached != reached;
endmodule
