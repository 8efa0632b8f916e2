xof 0303txt 0032
// A closed pyramid, 4 wide and 3 high.
Frame Pyramid {
  Mesh {
    5;
    0; 0; 0;,  0; 0; -4;,  4; 0; -4;,  4; 0; 0;,  2; 3; -2;;
    5;
    3; 0, 4, 1;,  3; 1, 4, 2;,  3; 2, 4, 3;,  3; 3, 4, 0;,  4; 0, 1, 2, 3;;
    MeshMaterialList {
      1; 1; 0;
      Material Sandstone { 0.8; 0.7; 0.5; 1;;  0;  0; 0; 0;;  0; 0; 0;; }
    }
  }
}
