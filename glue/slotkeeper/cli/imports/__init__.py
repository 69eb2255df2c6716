"""`slotkeeper import`: parses a CSV file and passes its cells to SQL, which validates and stores them."""
